{{- with .Values.httpRoute }}
{{- if .enabled }}
{{- if not .parentRefs }}{{ fail "set httpRoute.parentRefs to the Gateway that takes the requests" }}{{ end }}
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: saltgate
  labels: {{- include "saltgate.labels" (list $ "gateway") | nindent 4 }}
spec:
  parentRefs: {{ toJson .parentRefs }}
  hostnames: {{ toJson .hostnames }}
  rules:
    - backendRefs:
        - {name: saltgate-gateway, port: {{ $.Values.gateway.service.port }}}
      timeouts: {request: {{ quote .timeout }}}
{{- end }}
{{- end }}
