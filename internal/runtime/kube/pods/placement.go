package pods

import (
	"cmp"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/pool"
)

// The node labels that a pool's gpu.type and gpu.interconnect select, unless Placement says otherwise.
const typeLabel, interconnectLabel = "saltgate.dev/gpu-type", "saltgate.dev/interconnect"

// Placement says which nodes take engines.
type Placement struct {
	NodeSelector map[string]string   `json:"nodeSelector"`
	Tolerations  []corev1.Toleration `json:"tolerations"`
	RuntimeClass *string             `json:"runtimeClassName"`
	GPUResource  corev1.ResourceName `json:"gpuResource"` // nvidia.com/gpu by default
	// GPUTypes and Interconnects give the node labels that stand for a pool's words.
	GPUTypes      map[string]map[string]string `json:"gpuTypes"`
	Interconnects map[string]map[string]string `json:"interconnects"`
}

// gpuResource is a whole GPU unless the pool declares a slice.
func (p Placement) gpuResource(gpu v1alpha1.GPU) corev1.ResourceName {
	if gpu.MIG != "" {
		return corev1.ResourceName("nvidia.com/mig-" + gpu.MIG)
	}
	return cmp.Or(p.GPUResource, "nvidia.com/gpu")
}

func (p Placement) place(spec *corev1.PodSpec, launch pool.Launch, warm []string) {
	gpu := launch.Spec.GPU
	spec.NodeSelector, spec.RuntimeClassName = map[string]string{}, p.RuntimeClass
	maps.Copy(spec.NodeSelector, p.NodeSelector)
	selectBy := func(word, label string, known map[string]map[string]string) {
		if word = strings.ToLower(word); known[word] != nil {
			maps.Copy(spec.NodeSelector, known[word])
		} else if word != "" {
			spec.NodeSelector[label] = word
		}
	}
	selectBy(gpu.Type, typeLabel, p.GPUTypes)
	selectBy(gpu.Interconnect, interconnectLabel, p.Interconnects)
	if spec.Tolerations = append(spec.Tolerations, p.Tolerations...); launch.GPUs() > 0 {
		spec.Tolerations = append(spec.Tolerations, corev1.Toleration{Key: string(p.gpuResource(v1alpha1.GPU{})), Operator: corev1.TolerationOpExists})
	}

	// Beside other engines, so that whole nodes stay free for large models, or can be given back.
	engines := corev1.PodAffinityTerm{LabelSelector: &metav1.LabelSelector{MatchLabels: map[string]string{ComponentLabel: Component}}, TopologyKey: corev1.LabelHostname}
	spec.Affinity = &corev1.Affinity{PodAffinity: &corev1.PodAffinity{
		PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{{Weight: 50, PodAffinityTerm: engines}},
	}}
	if len(warm) > 0 {
		spec.Affinity.NodeAffinity = new(corev1.NodeAffinity)
	}
	for _, node := range warm { // a field takes only one value
		spec.Affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution = append(spec.Affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution,
			corev1.PreferredSchedulingTerm{Weight: 100, Preference: corev1.NodeSelectorTerm{
				MatchFields: []corev1.NodeSelectorRequirement{{Key: metav1.ObjectNameField, Operator: corev1.NodeSelectorOpIn, Values: []string{node}}},
			}})
	}
}
