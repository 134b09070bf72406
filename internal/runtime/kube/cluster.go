// Package kube is control on Kubernetes: it takes the documents from the API server, reports on them
// there, and leads. It imports release, the store, its own subpackages, and rules and values.
package kube

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/yaml"

	"saltgate/internal/control/release"
	"saltgate/internal/runtime/kube/objects"
	"saltgate/internal/runtime/kube/pods"
)

// Options say which cluster, and how its engine pods look.
type Options struct {
	Kubeconfig   string // by default KUBECONFIG, the usual file, or the pod's own account
	Namespace    string // by default that of the context or of the pod
	SettingsFile string // pods.Settings, as YAML or JSON
	SidecarImage string // beats that of the file
}

// Cluster is one namespace of a Kubernetes cluster.
type Cluster struct {
	Runtime *pods.Runtime
	manager manager.Manager
	log     *slog.Logger
	stop    context.CancelFunc
}

// Connect changes nothing in the cluster.
func Connect(ctx context.Context, o Options, logger *slog.Logger) (*Cluster, error) {
	settings, err := readSettings(o)
	if err != nil {
		return nil, err
	}
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = o.Kubeconfig
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, nil)
	config, err := loader.ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("find the cluster: %w; run control in a pod, or pass --kubeconfig", err)
	}
	config.QPS = -1                 // the API server has its own fair queue
	own, _, _ := loader.Namespace() // it fails only where the line above did
	namespace := cmp.Or(o.Namespace, own)

	scheme := runtime.NewScheme()
	objects.AddTo(scheme)
	if err := errors.Join(corev1.AddToScheme(scheme), networkingv1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	libraries := troubleOnly{logger.Handler()}
	log.SetLogger(logr.FromSlogHandler(libraries))
	klog.SetSlogLogger(slog.New(libraries))
	m, err := manager.New(config, manager.Options{
		Scheme: scheme, Metrics: server.Options{BindAddress: "0"},
		LeaderElection: true, LeaderElectionID: "saltgate-control", LeaderElectionNamespace: namespace, LeaderElectionReleaseOnCancel: true,
		Cache: cache.Options{
			DefaultNamespaces: map[string]cache.Config{namespace: {}}, DefaultTransform: cache.TransformStripManagedFields(),
			ByObject: map[client.Object]cache.ByObject{&corev1.Pod{}: {Label: labels.SelectorFromSet(labels.Set{pods.ComponentLabel: pods.Component})}},
		},
	})
	if err == nil {
		err = pods.Index(ctx, m.GetFieldIndexer())
	}
	for _, kind := range []client.Object{&objects.Model{}, &objects.ModelPool{}, &objects.Adapter{}} {
		if err == nil {
			_, err = m.GetCache().GetInformer(ctx, kind) // so that every cache is in sync before this process leads
		}
	}
	if err != nil {
		return nil, fmt.Errorf("connect to the cluster: %w; check that it answers, and has the chart's CRDs", err)
	}
	running, stop := context.WithCancel(context.Background())
	return &Cluster{
		Runtime: &pods.Runtime{Settings: settings, Namespace: namespace, Log: logger, Client: m.GetClient(), Running: running},
		manager: m, log: logger, stop: stop,
	}, nil
}

func readSettings(o Options) (settings pods.Settings, err error) {
	if o.SettingsFile != "" {
		content, err := os.ReadFile(o.SettingsFile)
		if err == nil {
			err = yaml.UnmarshalStrict(content, &settings)
		}
		if err != nil {
			return settings, fmt.Errorf("--pod-settings: %w", err)
		}
	}
	if settings.SidecarImage = strings.TrimSpace(cmp.Or(o.SidecarImage, settings.SidecarImage)); settings.SidecarImage == "" {
		settings.SidecarImage = defaultImage
	}
	return settings, nil
}

// defaultImage is the name under which make image builds it.
const defaultImage = "saltgate:latest"

// Leading reports whether this process has been elected.
func (c *Cluster) Leading() bool {
	select {
	case <-c.manager.Elected():
		return true
	default:
		return false
	}
}

// Run waits to be elected, and then runs the reconcilers and loops until ctx ends. It returns an error
// if the lead is lost, after which the process has to end at once: another is about to act.
func (c *Cluster) Run(ctx context.Context, service *release.Service, loops ...func(context.Context)) error {
	defer c.stop()
	context.AfterFunc(ctx, c.stop)
	informer, err := c.manager.GetCache().GetInformer(ctx, &corev1.Pod{})
	if err == nil {
		hurry := func(any) { service.Control.Hurry() }
		_, err = informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{UpdateFunc: func(_, pod any) { hurry(pod) }, DeleteFunc: hurry})
	}
	if err == nil {
		err = newSyncer(c, service).register()
	}
	announce := func(context.Context) { c.log.Info("elected to run the pools", "namespace", c.Runtime.Namespace) }
	for _, loop := range append(loops, announce) {
		if err == nil {
			err = c.manager.Add(manager.RunnableFunc(func(ctx context.Context) error { loop(ctx); return nil }))
		}
	}
	if err != nil {
		return err
	}
	return c.manager.Start(ctx)
}
