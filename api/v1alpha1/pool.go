package v1alpha1

// ModelPool is a set of identical engines that serve one model.
type ModelPool struct {
	APIVersion string   `json:"apiVersion"`
	Kind       string   `json:"kind"`
	Metadata   Metadata `json:"metadata"`
	Spec       PoolSpec `json:"spec"`
}

// PoolSpec has either Replicas, which Saltgate starts, or Endpoints, which the operator runs.
type PoolSpec struct {
	ModelRef string `json:"modelRef"`
	// Revision pins the revision of the model that the pool runs. By default a new pool takes the
	// latest, and keeps it.
	Revision int    `json:"revision,omitzero"`
	Tier     string `json:"tier,omitempty"` // shared by default
	// Tenant is the only one that a dedicated pool serves, or that can see it.
	Tenant       string        `json:"tenant,omitempty"`
	Reservations []Reservation `json:"reservations,omitempty"`
	// CacheTokensPerReplica stands in for the engines' own figure until they have reported one.
	CacheTokensPerReplica int64     `json:"cacheTokensPerReplica,omitzero"`
	Engine                Engine    `json:"engine"`
	Replicas              *Replicas `json:"replicas,omitempty"`
	Endpoints             []string  `json:"endpoints,omitempty"`
	Probes                Probes    `json:"probes,omitzero"`
	GPU                   GPU       `json:"gpu,omitzero"`
	Scaling               Scaling   `json:"scaling,omitzero"`
	Drain                 Drain     `json:"drain,omitzero"`
	Resources             Resources `json:"resources,omitzero"`
	// Rollout is surge by default: a new replica is proven before an old one drains. With replace, an old
	// one drains first, so that no spare GPU is needed.
	Rollout string `json:"rollout,omitempty"`
	Gate    Gate   `json:"gate,omitzero"`
}

// The ways to replace a pool's replicas.
const (
	RolloutSurge   = "surge"
	RolloutReplace = "replace"
)

// Resources is what an engine's pod asks of its node besides GPUs. They have no effect on one machine.
type Resources struct {
	MilliCPU  int `json:"milliCPU,omitzero"`
	MemoryMiB int `json:"memoryMiB,omitzero"`
	// SharedMemoryMiB bounds /dev/shm, through which an engine's processes talk. It is 8,192 by default.
	SharedMemoryMiB int `json:"sharedMemoryMiB,omitzero"`
}

// Reservation is a tenant's guaranteed part of a pool. Others borrow it while it is idle.
type Reservation struct {
	Tenant  string `json:"tenant"`
	Streams int    `json:"streams"`
	// CacheTokens is the tenant's working set. The pool must have room for all that are declared.
	CacheTokens int64 `json:"cacheTokens,omitzero"`
}

// The tiers of a pool.
const (
	TierShared    = "shared"
	TierReserved  = "reserved"
	TierDedicated = "dedicated"
)

// The kinds of engine.
const (
	EngineVLLM     = "vllm"
	EngineLlamaCpp = "llamacpp"
)

// Engine is the serving profile. Each field maps to an engine flag; there are no free-form ones.
type Engine struct {
	Kind  string `json:"kind,omitempty"` // vllm by default
	Image string `json:"image,omitempty"`
	// ServedModelName is the engine's name for the model. It defaults to modelRef.
	ServedModelName      string       `json:"servedModelName,omitempty"`
	Parallelism          Parallelism  `json:"parallelism,omitzero"`
	Quantization         string       `json:"quantization,omitempty"`
	KVCacheDtype         string       `json:"kvCacheDtype,omitempty"`
	AttentionBackend     string       `json:"attentionBackend,omitempty"`
	MaxModelLen          int64        `json:"maxModelLen,omitzero"`
	GPUMemoryUtilization float64      `json:"gpuMemoryUtilization,omitzero"`
	MaxNumSeqs           int          `json:"maxNumSeqs,omitzero"`
	MaxNumBatchedTokens  int          `json:"maxNumBatchedTokens,omitzero"`
	BlockSize            int          `json:"blockSize,omitzero"`
	EnforceEager         bool         `json:"enforceEager,omitzero"`
	ToolCallParser       string       `json:"toolCallParser,omitempty"`
	ReasoningParser      string       `json:"reasoningParser,omitempty"`
	SpeculativeConfig    *Speculative `json:"speculativeConfig,omitempty"`
	LoRA                 *LoRA        `json:"lora,omitempty"`
	TrustRemoteCode      bool         `json:"trustRemoteCode,omitzero"`
	SchedulingPolicy     string       `json:"schedulingPolicy,omitempty"` // priority (the default) or fcfs
	// EnablePromptTokensDetails defaults to true. Without it no cached token can be discounted.
	EnablePromptTokensDetails *bool `json:"enablePromptTokensDetails,omitempty"`
}

// Parallelism spreads one replica over several GPUs. Zero counts as one.
type Parallelism struct {
	Tensor   int  `json:"tensor,omitzero"`
	Pipeline int  `json:"pipeline,omitzero"`
	Data     int  `json:"data,omitzero"`
	Expert   bool `json:"expert,omitzero"`
}

// GPUs is the number of GPUs that one replica needs.
func (p Parallelism) GPUs() int { return max(p.Tensor, 1) * max(p.Pipeline, 1) * max(p.Data, 1) }

// Speculative switches on speculative decoding.
type Speculative struct {
	Method               string `json:"method,omitempty"`
	Model                string `json:"model,omitempty"`
	NumSpeculativeTokens int    `json:"numSpeculativeTokens"`
	PromptLookupMax      int    `json:"promptLookupMax,omitzero"`
}

// LoRA lets a pool's engines serve the model's adapters.
type LoRA struct {
	MaxRank int `json:"maxRank,omitzero"` // 16 by default
	// MaxActive is how many adapters can have requests in one batch. It is 4 by default.
	MaxActive int `json:"maxActive,omitzero"`
}

// Replicas bounds the number of engines that Saltgate starts.
type Replicas struct {
	Min int `json:"min"`
	Max int `json:"max,omitzero"` // min by default, and at least 1
}

// Probes bounds a replica's start.
type Probes struct {
	StartupBudgetMinutes int `json:"startupBudgetMinutes,omitzero"` // 30 by default
}

// GPU is the hardware of one replica.
type GPU struct {
	Count int `json:"count,omitzero"`
	// Type is a name that saltgate plan knows, such as h100. With it, apply refuses what can't run there.
	Type         string `json:"type,omitempty"`
	Interconnect string `json:"interconnect,omitempty"`
	// MIG names a slice such as 3g.40gb, for a pod that is not to have a whole GPU.
	MIG string `json:"mig,omitempty"`
}

// Scaling tunes how a pool grows and shrinks.
type Scaling struct {
	TargetWaitingPerReplica       int `json:"targetWaitingPerReplica,omitzero"`
	ScaleDownStabilizationSeconds int `json:"scaleDownStabilizationSeconds,omitzero"`
}

// Drain bounds the wait for open streams before a replica is stopped.
type Drain struct {
	MaxStreamSeconds int `json:"maxStreamSeconds,omitzero"` // 900 by default
}
