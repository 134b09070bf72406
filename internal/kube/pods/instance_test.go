package pods

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestAPodWithTheNameAndAddressOfAnEarlierOneIsAnotherEngine(t *testing.T) {
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "p-a", UID: "11111111-0"}, Status: corev1.PodStatus{PodIP: "127.1.0.1"}}
	first := instanceOf(pod)
	pod.UID = "22222222-0"
	if second := instanceOf(pod); second.ID == first.ID || nameOf(second.ID) != pod.Name {
		t.Errorf("the ids are %s and %s", first.ID, second.ID)
	}
}
