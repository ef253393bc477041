# Required: the image that you built from the Dockerfile, such as registry.example.com/belay:0.3.0.
image: ""
imagePullSecrets: []

# Required: the address that people and Slack use, such as https://belay.example.com.
url: ""

# Required: the name of a Secret. The chart makes none, so no secret passes through Helm.
existingSecret: ""
# Its keys, each named for a setting. Each is mounted under /secrets, and given as a file if Belay can read it from one.
secretKeys:
  - DATABASE_URL
  - BELAY_SECRET_KEY

# Other settings, by name.
env:
  # One ingress controller stands in front.
  BELAY_TRUST_PROXY: 1

replicas: 2
# RollingUpdate, or Recreate for an upgrade whose changelog says to stop the old version first.
strategy: RollingUpdate

resources:
  requests:
    cpu: 250m
    memory: 512Mi

podAnnotations: {}
