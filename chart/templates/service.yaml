apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name | quote }}
  labels:
    {{- include "belay.labels" . | nindent 4 }}
spec:
  selector:
    {{- include "belay.labels" . | nindent 4 }}
  ports:
    - name: http
      port: 80
      targetPort: http
