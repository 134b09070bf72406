apiVersion: saltgate.dev/v1alpha1
kind: Model
metadata:
  name: acme/small
spec:
  source:
    huggingFace: HuggingFaceTB/SmolLM2-135M-Instruct
    revision: main
  task: generate
  license: apache-2.0
  contextLength: 8192
  maxOutputTokens: 4096
  capabilities: [tools]
  price: {input: "0.20", cachedInput: "0.02", output: "0.60"}
---
apiVersion: saltgate.dev/v1alpha1
kind: ModelPool
metadata:
  name: small-shared
spec:
  modelRef: acme/small
  tier: shared
  engine:
    kind: vllm
    servedModelName: small
    maxNumSeqs: 64
    schedulingPolicy: priority
  replicas: {min: 1, max: 4}
