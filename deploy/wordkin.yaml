# Replicas are interchangeable only over one store, so the pods do not start without this Secret:
#
#   kubectl create secret generic wordkin --from-literal=WORDKIN_MODELS=s3://BUCKET/models \
#     --from-literal=WORDKIN_TOKEN=... --from-literal=AWS_ACCESS_KEY_ID=... --from-literal=AWS_SECRET_ACCESS_KEY=...
#
# Nor do they start without a certificate, which keeps the token secret. It must name the Service as clients call it:
#
#   kubectl create secret tls wordkin-tls --cert=server.pem --key=server.key
apiVersion: apps/v1
kind: Deployment
metadata:
  name: wordkin
spec:
  selector:
    matchLabels: { app: wordkin }
  template:
    metadata:
      labels: { app: wordkin }
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "9090" }
    spec:
      automountServiceAccountToken: false
      # Kubernetes would set WORDKIN_PORT to the URL of any Service of that name.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: wordkin
          image: wordkin:0.1.0 # build it from the Dockerfile, and name your own registry here
          ports:
            - { name: grpc, containerPort: 50051 }
            - { name: metrics, containerPort: 9090 }
          envFrom:
            - secretRef: { name: wordkin }
          env:
            - name: WORDKIN_MODELS
              valueFrom:
                secretKeyRef: { name: wordkin, key: WORDKIN_MODELS }
            - name: WORDKIN_TOKEN
              valueFrom:
                secretKeyRef: { name: wordkin, key: WORDKIN_TOKEN }
            - { name: WORDKIN_TLS_CERT, value: /tls/tls.crt }
            - { name: WORDKIN_TLS_KEY, value: /tls/tls.key }
          resources:
            # The server plans with three quarters of its limit, so it asks for all of that.
            requests: { cpu: "2", memory: 6Gi }
            limits: { cpu: "2", memory: 8Gi }
          # Over HTTP, because gRPC probes cannot speak TLS.
          startupProbe:
            httpGet: { path: /ready, port: metrics }
            periodSeconds: 2
            failureThreshold: 90
          readinessProbe:
            httpGet: { path: /ready, port: metrics }
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: /metrics, port: metrics }
            timeoutSeconds: 10
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: cache, mountPath: /cache }
            - { name: tls, mountPath: /tls, readOnly: true }
      volumes:
        - name: cache
          emptyDir: { sizeLimit: 256Mi }
        - name: tls
          secret: { secretName: wordkin-tls, defaultMode: 0440 }
---
# Headless, so that clients see every pod and balance their calls.
apiVersion: v1
kind: Service
metadata:
  name: wordkin
spec:
  clusterIP: None
  selector: { app: wordkin }
  ports:
    - { name: grpc, port: 50051, targetPort: grpc }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: wordkin
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: wordkin }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
