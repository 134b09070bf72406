{{- if include "saltgate.bundledPostgres" . }}
{{- $postgres := .Values.postgres }}
{{ include "saltgate.keptSecret" (list . "postgres" "password") }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: saltgate-postgres
  labels: {{- include "saltgate.labels" (list . "postgres") | nindent 4 }}
spec:
  serviceName: saltgate-postgres
  selector:
    matchLabels: {{- include "saltgate.selector" "postgres" | nindent 6 }}
  template:
    metadata:
      labels: {{- include "saltgate.labels" (list . "postgres") | nindent 8 }}
    spec:
      {{- include "saltgate.podSecurity" $postgres.user | nindent 6 }}
      {{- include "saltgate.pullSecrets" . | nindent 6 }}
      automountServiceAccountToken: false
      enableServiceLinks: false
      containers:
        - name: postgres
          image: {{ quote $postgres.image }}
          {{- with $postgres.command }}
          command: {{ toJson . }}
          {{- end }}
          {{- include "saltgate.containerSecurity" . | nindent 10 }}
          env:
            # Below the volume's root, which Postgres's user doesn't own.
            - {name: PGDATA, value: /data/postgres}
            - {name: POSTGRES_USER, value: saltgate}
            - {name: POSTGRES_DB, value: saltgate}
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef: {name: saltgate-postgres, key: password}
          ports:
            - {name: postgres, containerPort: 5432}
          readinessProbe:
            tcpSocket: {port: postgres}
            periodSeconds: 2
          resources: {{ toJson $postgres.resources }}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: sockets, mountPath: /var/run/postgresql}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: sockets, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $postgres.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ quote $postgres.storage }}}
---
apiVersion: v1
kind: Service
metadata:
  name: saltgate-postgres
  labels: {{- include "saltgate.labels" (list . "postgres") | nindent 4 }}
spec:
  selector: {{- include "saltgate.selector" "postgres" | nindent 4 }}
  ports:
    - {name: postgres, port: 5432, targetPort: postgres}
{{- end }}
