package console

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"saltgate/internal/control/api"
	"saltgate/internal/domain/billing"
	"saltgate/internal/store"
)

// chart is stacked bars, in a box of 100 by 100 that the page stretches.
type chart struct {
	Title, Top, First, Last string
	Bars                    []bar
	Legend                  []string // the names of the colours
}

type bar struct {
	X, Y, Width, Height float64
	Colour              int
	Tip                 string
}

// column is one place on the horizontal axis, with a value for each colour.
type column struct {
	label  string
	values []float64
}

func newChart(title string, legend []string, columns []column, show func(float64) string) chart {
	c, top := chart{Title: title, Legend: legend}, 0.0
	for _, column := range columns {
		sum := 0.0
		for _, value := range column.values {
			sum += value
		}
		top = max(top, sum)
	}
	if top == 0 {
		return c
	}
	c.Top, c.First, c.Last = show(top), columns[0].label, columns[len(columns)-1].label
	step := 100 / float64(len(columns))
	width := min(0.72*step, 9)
	for i, column := range columns {
		y := 100.0
		for colour, value := range column.values {
			tip := column.label + ": " + show(value)
			if legend != nil {
				tip += ", " + legend[colour]
			}
			if height := 100 * value / top; value > 0 {
				y -= height
				c.Bars = append(c.Bars, bar{(float64(i)+0.5)*step - width/2, y, width, height, colour, tip})
			}
		}
	}
	return c
}

// sum is some activity added up.
type sum struct {
	store.Activity
	Engines store.EngineTime
}

func (s *sum) add(a store.Activity) {
	s.Requests, s.Spent, s.Failed, s.Rejected = s.Requests+a.Requests, s.Spent+a.Spent, s.Failed+a.Failed, s.Rejected+a.Rejected
	s.PromptTokens, s.CachedTokens, s.CompletionTokens = s.PromptTokens+a.PromptTokens, s.CachedTokens+a.CachedTokens, s.CompletionTokens+a.CompletionTokens
	s.Answered, s.Late, s.FirstTokenMS = s.Answered+a.Answered, s.Late+a.Late, s.FirstTokenMS+a.FirstTokenMS
}

func (s *sum) Tokens() int64          { return s.PromptTokens + s.CompletionTokens }
func (s *sum) InTime() int64          { return s.Answered - s.Late }
func (s *sum) MeanFirstToken() int64  { return s.FirstTokenMS / max(s.Answered, 1) }
func (s *sum) Margin() billing.Amount { return s.Spent - s.Engines.Cost }
func (s *sum) MarginShare() string    { return percent(int64(s.Margin()), int64(s.Spent)) }
func (s *sum) ReplicaHours() string   { return fmt.Sprintf("%.1f", s.Engines.ReplicaSeconds/3600) }

// report is a span's activity, as the pages show it.
type report struct {
	Total           sum
	Models          []*sum // those that earned most first
	Requests, Spend chart
}

// namedModels get a colour each, and the others share one.
const namedModels = 5

func newReport(activity []store.Activity, engines []store.EngineTime, days int, spendTitle string) *report {
	r, byModel := new(report), map[string]*sum{}
	of := func(model string) *sum {
		byModel[model] = cmp.Or(byModel[model], &sum{Activity: store.Activity{Model: model}})
		return byModel[model]
	}
	for _, a := range activity {
		of(a.Model).add(a)
		r.Total.add(a)
	}
	for _, e := range engines {
		of(e.Model).Engines = e
		r.Total.Engines.Cost, r.Total.Engines.ReplicaSeconds = r.Total.Engines.Cost+e.Cost, r.Total.Engines.ReplicaSeconds+e.ReplicaSeconds
	}
	r.Models = slices.SortedFunc(maps.Values(byModel), func(a, b *sum) int { return cmp.Or(cmp.Compare(b.Spent, a.Spent), cmp.Compare(a.Model, b.Model)) })

	var legend []string
	for i, model := range r.Models[:min(len(r.Models), namedModels+1)] {
		if legend = append(legend, model.Model); i == namedModels && len(r.Models) > i+1 {
			legend[i] = "others"
		}
	}
	start, _ := api.Span{Days: days}.Start(time.Now())
	step, periods, layout := 24*time.Hour, days, "Jan 2"
	if days == 1 {
		step, periods, layout = time.Hour, 24, "15:04 UTC"
	}
	plot := func(title string, value func(store.Activity) float64, show func(float64) string) chart {
		columns := make([]column, periods)
		for i := range columns {
			columns[i] = column{start.Add(time.Duration(i) * step).Format(layout), make([]float64, len(legend))}
		}
		for _, a := range activity {
			colour := min(slices.Index(r.Models, byModel[a.Model]), namedModels)
			columns[min(max(int(a.Period.Sub(start)/step), 0), periods-1)].values[colour] += value(a)
		}
		return newChart(title, legend, columns, show)
	}
	r.Requests = plot("Requests", func(a store.Activity) float64 { return float64(a.Requests) }, func(n float64) string { return short(int64(n)) })
	r.Spend = plot(spendTitle, func(a store.Activity) float64 { return float64(a.Spent) }, func(n float64) string { return money(billing.Amount(n)) })
	return r
}
