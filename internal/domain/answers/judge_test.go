package answers

import (
	"math"
	"slices"
	"testing"
)

// says answers every prompt with these tokens, each with one rival, at a probability.
func says(probability float64, tokens ...string) Sample {
	var answer Answer
	for _, token := range tokens {
		answer.Text = DigestOf(string(answer.Text) + token)
		answer.Tokens = append(answer.Tokens, Token{DigestOf(token), map[Digest]float64{
			DigestOf(token):       math.Log(probability),
			DigestOf(token + "'"): math.Log(1 - probability),
		}})
	}
	return slices.Repeat(Sample{answer}, len(Prompts))
}

func unscored(sample Sample) (plain Sample) {
	for _, answer := range sample {
		plain = append(plain, Answer{Text: answer.Text})
	}
	return plain
}

func vectors(vector ...float64) Sample { return slices.Repeat(Sample{{Vector: vector}}, len(Prompts)) }

func scores(of ...float64) Sample { return vectors(Centred(of)...) }

var (
	right     = says(0.8, "a", "b", "c", "d")
	gibberish = says(0.8, "w", "x", "y", "z")
	other     = says(0.8, "1", "2", "3", "4")
)

func TestOnlyGrossDisagreementCounts(t *testing.T) {
	tie := func(chosen string) Sample {
		likeliest := map[Digest]float64{DigestOf("a"): math.Log(0.5), DigestOf("b"): math.Log(0.5)}
		return Sample{{Text: DigestOf(chosen), Tokens: []Token{{DigestOf(chosen), likeliest}}}}
	}
	for name, c := range map[string]struct {
		a, b   Sample
		agrees bool
	}{
		"probabilities that moved":      {right, says(0.7, "a", "b", "c", "d"), true},
		"a tie that fell the other way": {tie("a"), tie("b"), true},
		"gibberish":                     {right, gibberish, false},
		"a right first token alone":     {right, says(0.8, "a", "x", "y", "z"), false},
		"the same text, unscored":       {right, unscored(right), true},
		"half the texts, unscored":      {right, unscored(slices.Concat(right[:4], other[4:])), true},
		"gibberish, unscored":           {right, unscored(gibberish), false},
		"nothing but an end":            {right, says(0.8), false},
		"a vector that moved":           {vectors(1, 2, 3), vectors(1.1, 2, 2.9), true},
		"another vector":                {vectors(1, 2, 3), vectors(3, -2, 1), false},
		"another dimension":             {vectors(1, 2, 3), vectors(1, 2), false},
		"zeros":                         {vectors(1, 2, 3), vectors(0, 0, 0), false},
		"not a number":                  {vectors(1, 2, 3), vectors(math.NaN(), 2, 3), false},
		"scores in another order":       {scores(9, 8, 7), scores(7, 8, 9), false},
	} {
		if got := Compare(c.a, c.b); got.Agrees() != c.agrees {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestSampleIsHeldToTheRecordOrElseToAMajorityOfThree(t *testing.T) {
	peers := func(samples ...Sample) Reference { return Reference{Peers: samples} }
	for name, c := range map[string]struct {
		reference Reference
		sample    Sample
		state     State
		want      Result
	}{
		"as recorded":                   {Reference{Recorded: right}, right, Unknown, Passed},
		"the record outweighs the pool": {Reference{right, []Sample{other, other}, 0}, other, Sound, Failed},
		"no answer":                     {Reference{Recorded: right}, nil, Sound, Inconclusive},
		"no peer":                       {peers(), gibberish, Unknown, Alone},
		"two that agree":                {peers(right), right, Unknown, Inconclusive},
		"two that differ":               {peers(right), gibberish, Unknown, Inconclusive},
		"a silent third":                {peers(right, nil), gibberish, Unknown, Inconclusive},
		"with the majority":             {peers(gibberish, right), right, Unknown, Passed},
		"outvoted":                      {peers(right, right), gibberish, Sound, Failed},
		"all differ":                    {peers(right, other), gibberish, Sound, Inconclusive},
		"two against two":               {peers(right, right, other), other, Sound, Inconclusive},
		"two beside a wrong one":        {Reference{nil, []Sample{right}, 1}, right, Sound, Passed},
		"split beside a wrong one":      {Reference{nil, []Sample{gibberish}, 1}, right, Sound, Inconclusive},
		"mended":                        {peers(right, right), right, Wrong, Passed},
		"joined by a second wrong one":  {peers(right, gibberish), gibberish, Wrong, Failed},
		"wrong among silent peers":      {peers(nil, nil), gibberish, Wrong, Inconclusive},
	} {
		if got := c.reference.Judge(c.sample, c.state); got != c.want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestTwoFailuresInARowMakeAReplicaWrongUntilItPasses(t *testing.T) {
	for _, c := range []struct {
		results []Result
		want    State
	}{
		{[]Result{Failed}, Unknown},
		{[]Result{Passed, Failed}, Sound},
		{[]Result{Failed, Passed, Failed}, Sound},
		{[]Result{Passed, Failed, Failed}, Wrong},
		{[]Result{Passed, Inconclusive}, Unknown},
		{[]Result{Failed, Inconclusive}, Unknown},
		{[]Result{Failed, Inconclusive, Failed}, Wrong},
		{[]Result{Failed, Failed, Inconclusive}, Wrong},
		{[]Result{Failed, Failed, Alone}, Unknown},
		{[]Result{Failed, Failed, Passed}, Sound},
	} {
		state, failures := Unknown, 0
		for _, result := range c.results {
			state, failures = result.Update(state, failures)
		}
		if state != c.want {
			t.Errorf("%v leave it %s", c.results, state)
		}
	}
}

func TestNeverMoreThanHalfNorTheLastReplicaIsWithdrawn(t *testing.T) {
	for _, c := range []struct{ couldServe, beingReplaced, want int }{
		{0, 0, 0}, {1, 0, 0}, {2, 0, 1}, {3, 0, 1}, {4, 0, 2}, {1, 1, 0}, {2, 1, 0}, {3, 1, 1}, {1, 3, 0},
	} {
		if got := MayWithdraw(c.couldServe, c.beingReplaced); got != c.want {
			t.Errorf("%+v: %d", c, got)
		}
	}
}
