# Not a hook: one before the install would find no bundled Postgres, and one after it would wait for
# gateways that wait for it. New pods wait for the schema, and old gateways serve meanwhile.
apiVersion: batch/v1
kind: Job
metadata:
  # A Job can't be changed, so each revision has its own. Where every revision is the first, as under
  # helm template, the values tell them apart.
  name: saltgate-migrate-{{ .Release.Revision }}-{{ list .Values .Chart | toJson | sha256sum | trunc 6 }}
  labels: {{- include "saltgate.labels" (list . "migrate") | nindent 4 }}
spec:
  template:
    metadata:
      labels: {{- include "saltgate.labels" (list . "migrate") | nindent 8 }}
    spec:
      {{- include "saltgate.pod" . | nindent 6 }}
      {{- include "saltgate.placement" .Values.control | nindent 6 }}
      automountServiceAccountToken: false
      restartPolicy: Never # a pod that failed keeps its log
      containers:
        - name: migrate
          {{- include "saltgate.container" . | nindent 10 }}
          args: [migrate]
          env: {{- include "saltgate.databaseEnv" . | nindent 12 }}
          resources:
            requests: {cpu: 10m, memory: 64Mi}
