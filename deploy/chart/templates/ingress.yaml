{{- with .Values.ingress }}
{{- if .enabled }}
{{- $host := required "set ingress.host to the name that clients call" .host }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: saltgate
  labels: {{- include "saltgate.labels" (list $ "gateway") | nindent 4 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .tlsSecret }}
  tls:
    - {hosts: [{{ quote $host }}], secretName: {{ quote . }}}
  {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: saltgate-gateway, port: {name: api}}
{{- end }}
{{- end }}
