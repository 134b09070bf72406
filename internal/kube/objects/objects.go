// Package objects is the documents as a Kubernetes API server holds them. The CRDs are generated from
// these types. It imports only the documents.
//
// +groupName=saltgate.dev
// +versionName=v1alpha1
package objects

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"saltgate/api/v1alpha1"
)

// GroupVersion is that of every kind here.
var GroupVersion = schema.GroupVersion{Group: "saltgate.dev", Version: "v1alpha1"}

// AddTo registers the kinds.
func AddTo(scheme *runtime.Scheme) {
	scheme.AddKnownTypes(GroupVersion, &Model{}, &ModelList{}, &ModelPool{}, &ModelPoolList{}, &Adapter{}, &AdapterList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
}

// Model is an entry of the catalogue.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Model struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`
	Spec              v1alpha1.ModelSpec `json:"spec"`
	Status            ModelStatus        `json:"status,omitzero"`
}

// ModelStatus is what control has made of a Model.
type ModelStatus struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	State      string             `json:"state,omitempty"`
	Revision   int                `json:"revision,omitempty"`
	Challenger int                `json:"challenger,omitempty"`
	// Promoted is the last revision that was promoted for the annotation's sake. A rollback leaves it, and so stands.
	Promoted int `json:"promoted,omitempty"`
}

// ModelPool is a set of identical engines that serve one model.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type ModelPool struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`
	Spec              v1alpha1.PoolSpec `json:"spec"`
	Status            PoolStatus        `json:"status,omitzero"`
}

// PoolStatus is what control has seen of a pool.
type PoolStatus struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	Revision   int                `json:"revision,omitempty"`
	Replicas   int                `json:"replicas"`
	// Serving counts the replicas that are ready and proven, and UpToDate those of them that run the present spec.
	Serving  int `json:"serving"`
	UpToDate int `json:"upToDate"`
}

// Adapter is one tenant's LoRA on a model.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Adapter struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`
	Spec              v1alpha1.AdapterSpec `json:"spec"`
	Status            AdapterStatus        `json:"status,omitzero"`
}

// AdapterStatus says where an adapter is served.
type AdapterStatus struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	Serving    int                `json:"serving"`
}

// ModelList is a list of Models.
// +kubebuilder:object:root=true
type ModelList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []Model `json:"items"`
}

// ModelPoolList is a list of ModelPools.
// +kubebuilder:object:root=true
type ModelPoolList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []ModelPool `json:"items"`
}

// AdapterList is a list of Adapters.
// +kubebuilder:object:root=true
type AdapterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []Adapter `json:"items"`
}

// clone goes through JSON, which is all that these objects are. They are few and small, and the
// documents then need no generated code.
func clone[T any](object *T) *T {
	copied := new(T)
	encoded, err := json.Marshal(object)
	if err == nil {
		err = json.Unmarshal(encoded, copied)
	}
	if err != nil {
		panic(err)
	}
	return copied
}

// DeepCopyObject implements runtime.Object.
func (o *Model) DeepCopyObject() runtime.Object { return clone(o) }

// DeepCopyObject implements runtime.Object.
func (o *ModelPool) DeepCopyObject() runtime.Object { return clone(o) }

// DeepCopyObject implements runtime.Object.
func (o *Adapter) DeepCopyObject() runtime.Object { return clone(o) }

// DeepCopyObject implements runtime.Object.
func (o *ModelList) DeepCopyObject() runtime.Object { return clone(o) }

// DeepCopyObject implements runtime.Object.
func (o *ModelPoolList) DeepCopyObject() runtime.Object { return clone(o) }

// DeepCopyObject implements runtime.Object.
func (o *AdapterList) DeepCopyObject() runtime.Object { return clone(o) }
