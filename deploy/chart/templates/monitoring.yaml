{{- $monitoring := .Values.monitoring }}
{{- $labels := merge (include "saltgate.labels" (list . "monitoring") | fromYaml) $monitoring.labels }}
{{- if $monitoring.operator }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: saltgate
  labels: {{ toJson $labels }}
spec: {{- .Files.Get "monitoring/alerts.yaml" | replace "runbook_url: " (print "runbook_url: " $monitoring.runbookBase) | nindent 2 }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: saltgate
  labels: {{ toJson $labels }}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: saltgate}
  podTargetLabels: [saltgate.dev/pool]
  podMetricsEndpoints:
    # The DCGM exporter names the pod that has each GPU, and that name must beat its own.
    - {port: metrics, honorLabels: true}
    - {port: sidecar}
{{- end }}
{{- if $monitoring.dashboards }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: saltgate-dashboards
  labels: {{ merge (dict "grafana_dashboard" "1") $labels | toJson }}
data:
  {{- range $path, $_ := .Files.Glob "monitoring/dashboards/*.json" }}
  saltgate-{{ base $path }}: {{ $.Files.Get $path | quote }}
  {{- end }}
{{- end }}
