package billing

import (
	"strings"
	"time"

	"github.com/google/uuid"
)

// Spend is cost less refunds: in all, and in the present UTC day, week and month.
type Spend struct{ Total, Day, Week, Month Amount }

// Credits is a tenant's money as two totals, which differ by its balance less its arrears.
// What a postpaid tenant spends is invoiced, and so counts in both.
type Credits struct{ Granted, Spent Amount }

// DayUsage is a tenant's use of one model on one UTC day.
type DayUsage struct {
	Day                                             time.Time
	Model                                           string
	Requests                                        int64
	PromptTokens, CompletionTokens, ReasoningTokens int64
	Spent                                           Amount // cost less refunds
}

// Statement is what a tenant is shown of one request.
type Statement struct {
	Usage
	CreatedAt time.Time `json:"created_at"`
	Refunded  Amount    `json:"refunded"`
	Task      string    `json:"task"` // as the model's document names it
}

// CacheDiscount is how much more the request would have cost without its cached tokens.
func (u *Usage) CacheDiscount() Amount {
	if u.Outcome == Failed {
		return 0 // its prompt is not charged at all
	}
	return u.Terms.Cost(u.PromptTokens, 0, u.CompletionTokens) - u.Cost
}

// replyPrefixes are what each dialect puts before a request's id to make its reply's.
var replyPrefixes = []string{"gen-", "chatcmpl-", "cmpl-", "resp_", "msg_", "embd-", "rerank-"}

// ParseRequestID reads the id of a request, or of its reply, which is what people have at hand.
func ParseRequestID(text string) (id uuid.UUID, valid bool) {
	for _, prefix := range replyPrefixes {
		if bare, found := strings.CutPrefix(text, prefix); found {
			text = bare
			break
		}
	}
	id, err := uuid.Parse(text)
	return id, err == nil
}
