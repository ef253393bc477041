{{- range list "DATABASE_URL" "BELAY_SECRET_KEY" }}
{{- if not (has . $.Values.secretKeys) }}
{{- fail (printf "Keep %s in secretKeys: the replicas must share one database and one key." .) }}
{{- end }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name | quote }}
  labels:
    {{- include "belay.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    type: {{ .Values.strategy }}
    {{- if eq .Values.strategy "RollingUpdate" }}
    # The first new pod migrates, all or nothing. No old pod stops until it is ready.
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
    {{- end }}
  selector:
    matchLabels:
      {{- include "belay.labels" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "belay.labels" . | nindent 8 }}
      annotations: {{ toJson .Values.podAnnotations }}
    spec:
      imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The pause before the stop, and then up to 55 s for calls to finish.
      terminationGracePeriodSeconds: 65
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: belay
          image: {{ required "Set image to the one that you built from the Dockerfile." .Values.image | quote }}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          env:
            - name: BELAY_URL
              value: {{ required "Set url to the address that people and Slack use." .Values.url | quote }}
            {{- range .Values.secretKeys }}
            {{- if regexMatch "^(DATABASE_(DIRECT_)?URL|BELAY_SECRET_KEY|BELAY_METRICS_TOKEN|OTEL_.+_HEADERS|SLACK_.+)$" . }}
            - name: {{ . }}_FILE
              value: /secrets/{{ . }}
            {{- else if hasKey $.Values.env . }}
            # {{ . }} is mounted, and env gives the setting.
            {{- else if regexMatch "^OTEL_.+_(CERTIFICATE|CLIENT_KEY)$" . }}
            - name: {{ . }}
              value: /secrets/{{ . }}
            {{- else }}
            # Belay does not read this one from a file.
            - name: {{ . }}
              valueFrom:
                secretKeyRef: { name: {{ $.Values.existingSecret | quote }}, key: {{ . }} }
            {{- end }}
            {{- end }}
            {{- range $name, $value := .Values.env }}
            - name: {{ $name }}
              # Helm would write a large number with an exponent.
              value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
            {{- end }}
          ports:
            - name: http
              containerPort: {{ .Values.env.PORT | default 8080 | int }}
          # The port opens only after the migrations, which get ten minutes.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          lifecycle:
            # Requests still arrive until the ingress has heard that the pod is going.
            preStop:
              exec:
                command: [sleep, "5"]
          resources: {{ toJson .Values.resources }}
          volumeMounts:
            - { name: secrets, mountPath: /secrets, readOnly: true }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: secrets
          secret:
            secretName: {{ required "Set existingSecret to the name of a Secret." .Values.existingSecret | quote }}
            # 0440
            defaultMode: 288
            items:
              {{- range .Values.secretKeys }}
              - { key: {{ . }}, path: {{ . }} }
              {{- end }}
        # A backup passes through here.
        - name: tmp
          emptyDir: {}
