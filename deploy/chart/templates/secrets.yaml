{{- if not .Values.masterSecret.existingSecret }}
{{ include "saltgate.keptSecret" (list . "master" .Values.masterSecret.key) }}
{{- end }}
{{- if .Values.database.url }}
{{- if .Values.database.existingSecret }}{{ fail "set database.url or database.existingSecret, and not both" }}{{ end }}
---
apiVersion: v1
kind: Secret
metadata:
  name: saltgate-database
  labels: {{- include "saltgate.labels" (list . "database") | nindent 4 }}
data:
  {{ quote .Values.database.key }}: {{ b64enc .Values.database.url | quote }}
{{- end }}
