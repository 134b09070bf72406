apiVersion: saltgate.dev/v1alpha1
kind: ModelPool
metadata:
  name: large-shared
spec:
  modelRef: large-3.1:70b
  tier: shared
  engine:
    image: vllm/vllm-openai@sha256:0123abcd
    servedModelName: large
    parallelism: {tensor: 4, pipeline: 2, data: 1, expert: false}
    quantization: null
    kvCacheDtype: fp8
    maxModelLen: 16384
    gpuMemoryUtilization: 0.9
    maxNumSeqs: 48
    maxNumBatchedTokens: 4096
    toolCallParser: null
    reasoningParser: null
    speculativeConfig: null
    trustRemoteCode: false
    schedulingPolicy: priority
    enablePromptTokensDetails: false
  probes: {startupBudgetMinutes: 45}
  gpu: {count: 8, interconnect: nvlink}
  replicas: {min: 0, max: 6}
  scaling: {targetWaitingPerReplica: 4, scaleDownStabilizationSeconds: 240}
  drain: {maxStreamSeconds: 600}
