package gateway

import "saltgate/internal/infer"

// checkFanOut holds a request to its tenant's cap on choices. Inputs that are only read make none.
func (j *job) checkFanOut() *infer.Error {
	if most := j.Caller.Tenant.MaxN; most > 0 && int64(j.req.Choices()) > most && j.req.Kind.Generates() {
		return infer.Errorf(infer.InvalidValue, "n", "'n' asks for %d choices in all, and this account's cap (max n) is %d.", j.req.Choices(), most)
	}
	return nil
}
