{{/* What the pods have in common. A template that takes a list takes the chart's context and a component. */}}

{{- define "saltgate.selector" -}}
app.kubernetes.io/name: saltgate
app.kubernetes.io/component: {{ . }}
{{- end }}

{{- define "saltgate.labels" -}}
{{- $root := first . -}}
{{ include "saltgate.selector" (last .) }}
app.kubernetes.io/instance: {{ $root.Release.Name | quote }}
{{- end }}

{{- define "saltgate.image" -}}
{{- with .Values.image -}}
{{ .repository }}{{ if .digest }}@{{ .digest }}{{ else }}:{{ .tag | default $.Chart.AppVersion }}{{ end }}
{{- end }}
{{- end }}

{{- define "saltgate.pullSecrets" -}}
imagePullSecrets:
  {{- range .Values.image.pullSecrets }}
  - name: {{ . | quote }}
  {{- else }} []
  {{- end }}
{{- end }}

{{/* The user of Saltgate's image and of engine pods. */}}
{{- define "saltgate.user" }}65532{{ end }}

{{/* Takes a user's id. */}}
{{- define "saltgate.podSecurity" -}}
securityContext:
  runAsNonRoot: true
  runAsUser: {{ int . }}
  runAsGroup: {{ int . }}
  fsGroup: {{ int . }}
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- define "saltgate.containerSecurity" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{- define "saltgate.pod" -}}
{{ include "saltgate.podSecurity" (include "saltgate.user" .) }}
{{ include "saltgate.pullSecrets" . }}
enableServiceLinks: {{ not .Values.clusterDNS }}
{{- end }}

{{- define "saltgate.container" -}}
image: {{ include "saltgate.image" . | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
{{ include "saltgate.containerSecurity" . }}
{{- end }}

{{/* Takes a component's values. */}}
{{- define "saltgate.placement" -}}
nodeSelector: {{ toJson .nodeSelector }}
tolerations: {{ toJson .tolerations }}
{{- end }}

{{/* Takes a map of flags. A number goes through JSON, or a large one would get an exponent. */}}
{{- define "saltgate.flags" -}}
{{- range $name, $value := . }}
- {{ printf "--%s=%s" $name (kindIs "string" $value | ternary $value (toJson $value)) | quote }}
{{- end }}
{{- end }}

{{- define "saltgate.probes" -}}
startupProbe:
  httpGet: {path: /healthz, port: api}
  periodSeconds: 1
  failureThreshold: 330 # outlasts the wait for the database, whose error says more
readinessProbe:
  httpGet: {path: /readyz, port: api}
  periodSeconds: 2
  timeoutSeconds: 3
livenessProbe:
  httpGet: {path: /healthz, port: api}
  timeoutSeconds: 5
  failureThreshold: 6
{{- end }}
