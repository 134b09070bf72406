package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"saltgate/api/v1alpha1"
	"saltgate/internal/domain/billing"
	"saltgate/internal/domain/sizing"
)

type planOptions struct {
	config, gpu, quantization, kvDtype string
	params, gpuMemory, utilization     float64
	gpus, ranks, context               int64
	demand, throughput                 float64
	prefill, decode, promptShare       float64
	gpuPrice                           *billing.Amount
	weights                            weightsOptions
}

func planCommand() *cobra.Command {
	o := planOptions{utilization: sizing.DefaultUtilization}
	cmd := command("plan", "Work out how many sequences a model serves on a GPU, and what a demand costs",
		"saltgate plan Qwen/Qwen3-8B --gpu h100 --context 8192\n"+
			"  saltgate plan --config config.json --params 8.2e9 --gpus 1 --gpu-memory 80 --context 8192 --kv-dtype fp8",
		func(cmd *cobra.Command, args []string) error {
			if err := o.check(args); err != nil {
				return wrongCall{err}
			}
			replica, err := o.replica(cmd, args)
			if err != nil {
				return err
			}
			report, err := o.report(replica)
			if err != nil {
				return err
			}
			return printPlan(cmd, report)
		})
	cmd.Use, cmd.Args = "plan [MODEL]", cobra.MaximumNArgs(1)
	flags := cmd.Flags()
	flags.StringVar(&o.config, "config", "", "a config.json, in place of MODEL, which is a hub repository or a folder")
	figureFlag(cmd, &o.params, "params", 1e3, 1e14, "the number of parameters, such as 8.2e9 (default: from the size of MODEL's weights)")
	flags.StringVar(&o.gpu, "gpu", "", "one of "+strings.Join(sizing.GPUNames(), ", "))
	figureFlag(cmd, &o.gpuMemory, "gpu-memory", 1, 1e4, "GB in each GPU (default: that of --gpu)")
	figureFlag(cmd, &o.utilization, "gpu-memory-utilization", 0.01, 1, "the share of it that the engine takes (default 0.92)")
	wholeFlag(cmd, &o.gpus, "gpus", 1024, "GPUs in one replica (default: the fewest that fit)")
	wholeFlag(cmd, &o.ranks, "data-parallel", 1024, "copies of the model among --gpus (default 1)")
	wholeFlag(cmd, &o.context, "context", 1<<31, "tokens in one sequence (default: the model's most)")
	flags.Var(&parsed[string]{into: &o.kvDtype, kind: "type", parse: sizing.ParseKVDtype}, "kv-dtype", "the KV cache's type, such as fp8 (default auto)")
	flags.Var(&parsed[string]{into: &o.quantization, kind: "method", parse: sizing.ParseQuantization}, "quantization", "vLLM's name for one, such as fp8 (default: the model's)")
	figureFlag(cmd, &o.demand, "demand", 1e-3, 1e10, "tokens a second to serve")
	figureFlag(cmd, &o.throughput, "throughput", 1e-3, 1e10, "tokens a second that one replica serves, as saltgate bench measures")
	figureFlag(cmd, &o.prefill, "prefill-throughput", 1e-3, 1e10, "prompt tokens a second of a replica that only prefills, as saltgate bench measures")
	figureFlag(cmd, &o.decode, "decode-throughput", 1e-3, 1e10, "output tokens a second of one that only decodes")
	figureFlag(cmd, &o.promptShare, "prompt-share", 0.001, 0.999, "the share of --demand that is uncached prompts, such as 0.9")
	optionalFlag(cmd, &o.gpuPrice, "gpu-price", "amount", "what one GPU costs an hour", parseCap)
	flags.StringVar(&o.weights.hub, "hub-url", os.Getenv("HF_ENDPOINT"), "the model hub (default: HF_ENDPOINT, or https://huggingface.co)")
	return cmd
}

func figureFlag(cmd *cobra.Command, into *float64, name string, least, most float64, usage string) {
	cmd.Flags().Var(&parsed[float64]{into: into, kind: "number", parse: func(text string) (float64, error) {
		if figure, err := strconv.ParseFloat(text, 64); err == nil && figure >= least && figure <= most {
			return figure, nil
		}
		return 0, fmt.Errorf("write a number from %g to %g, with no unit", least, most)
	}}, name, usage)
}

func wholeFlag(cmd *cobra.Command, into *int64, name string, most int64, usage string) {
	cmd.Flags().Var(&parsed[int64]{into: into, kind: "int", parse: func(text string) (int64, error) {
		if count, err := parseCount(text); err == nil && count >= 1 && count <= most {
			return count, nil
		}
		return 0, fmt.Errorf("write a whole number from 1 to %d", most)
	}}, name, usage)
}

func (o *planOptions) check(args []string) error {
	switch {
	case (len(args) == 0 || args[0] == "") == (o.config == ""):
		return errors.New("give either MODEL or --config")
	case o.config != "" && o.params == 0:
		return errors.New("a config.json doesn't give the weights' size; add --params, such as 8.2e9")
	case o.gpu == "" && o.gpuMemory == 0:
		return errors.New("give --gpu, such as h100, or --gpu-memory in GB")
	case o.ranks > 0 && (o.gpus == 0 || o.gpus%o.ranks != 0):
		return errors.New("--data-parallel needs --gpus, as a multiple of it")
	case (o.demand == 0) != (o.throughput == 0), o.gpuPrice != nil && o.demand == 0:
		return errors.New("replicas and cost need both --demand and --throughput, which saltgate bench measures")
	case o.prefill+o.decode+o.promptShare > 0 && o.prefill*o.decode*o.promptShare*o.demand == 0:
		return errors.New("judging a split needs --prefill-throughput, --decode-throughput, --prompt-share, --demand and --throughput")
	}
	return nil
}

func (o *planOptions) replica(cmd *cobra.Command, args []string) (r sizing.Replica, err error) {
	r = sizing.Replica{GPU: sizing.GPU{Name: fmt.Sprintf("%g GB", o.gpuMemory)}, Utilization: o.utilization, KVDtype: o.kvDtype}
	if o.gpu != "" {
		if r.GPU, err = sizing.FindGPU(o.gpu); err != nil {
			return r, wrongCall{fmt.Errorf("--gpu: %w; for another, give --gpu-memory", err)}
		}
	}
	r.GPU.MemoryBytes = cmp.Or(o.gpuMemory*sizing.GB, r.GPU.MemoryBytes)

	name, config, fileBytes, err := o.read(cmd, args)
	if err != nil {
		return r, err
	}
	if r.Model, err = sizing.ReadModel(config); err == nil {
		err = r.Model.Incomplete()
	}
	if err != nil {
		return r, fmt.Errorf("%s %w; use the config.json that comes with the model's weights", name, err)
	}
	if r.Context = cmp.Or(o.context, r.Model.Context); r.Context == 0 {
		return r, fmt.Errorf("%s gives no context length; add --context", name)
	}
	known := true
	if r.WeightBytes = r.Model.Loaded(fileBytes, o.quantization); o.params > 0 {
		r.WeightBytes, known = r.Model.Weigh(o.params, o.quantization)
	}
	switch {
	case !known:
		return r, errors.New("the width of the quantized weights is unknown; give the quantized model as MODEL, without --params")
	case r.WeightBytes == 0:
		return r, errors.New("the model has no weights to take the size of; add --params, such as 8.2e9")
	}
	if ranks := max(o.ranks, 1); o.gpus > 0 {
		r.Parallelism = r.Model.Spread(int(o.gpus / ranks))
		r.Parallelism.Data = int(ranks)
	} else if shapes := r.Shapes(); len(shapes) > 0 {
		r = shapes[0]
	}
	return r, r.GPU.Unsupported(r.Model, v1alpha1.Engine{Quantization: o.quantization, KVCacheDtype: o.kvDtype})
}
