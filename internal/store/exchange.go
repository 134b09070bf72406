package store

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"saltgate/internal/billing"
)

// Batch is one round trip of a gateway's writes. The SQL function exchange explains the protocol.
type Batch struct {
	Lease        uuid.UUID `json:"lease"`
	LeaseMS      int64     `json:"lease_ms"`
	Sequence     int64     `json:"sequence"`
	Acknowledged int64     `json:"acknowledged"`
	// Durable waits for the disk, and so also covers every earlier batch.
	Durable bool `json:"durable"`

	Restore     *Restore        `json:"restore,omitzero"`
	Settlements []billing.Usage `json:"settlements,omitempty"`
	Checkpoints []Checkpoint    `json:"checkpoints,omitempty"`
	Quotes      []billing.Quote `json:"quotes,omitempty"`
}

// Restore is all that a gateway has in hand.
type Restore struct {
	Open     []billing.Hold `json:"open"`
	Settling []uuid.UUID    `json:"settling"`
}

// Checkpoint is the progress of a running request.
type Checkpoint struct {
	ID uuid.UUID `json:"id"`
	billing.Progress
}

// Receipt answers a Batch.
type Receipt struct {
	// OutOfStep means that nothing was done, and that the next batch must restore.
	OutOfStep     bool                          `json:"out_of_step"`
	ConfigVersion int64                         `json:"config_version"`
	Verdicts      map[uuid.UUID]billing.Verdict `json:"verdicts"`
}

// inBillionths writes and reads amounts as the tables hold them.
var inBillionths = json.JoinOptions(
	json.WithMarshalers(json.MarshalToFunc(func(enc *jsontext.Encoder, a billing.Amount) error {
		return enc.WriteToken(jsontext.Int(int64(a)))
	})),
	json.WithUnmarshalers(json.UnmarshalFromFunc(func(dec *jsontext.Decoder, a *billing.Amount) error {
		return json.UnmarshalDecode(dec, (*int64)(a))
	})),
)

// Exchange applies a batch atomically. After an error it is unknown whether it was applied.
func (s *Store) Exchange(ctx context.Context, batch Batch) (Receipt, error) {
	encoded, err := json.Marshal(batch, inBillionths)
	if err != nil {
		return Receipt{}, err
	}
	var reply []byte
	if err := s.db.QueryRow(ctx, `select exchange($1)`, encoded).Scan(&reply); err != nil {
		if !IsBadData(err) && !hasState(err, "40") {
			s.db.Reset() // what broke this connection has broken the idle ones too
		}
		return Receipt{}, err
	}
	var receipt Receipt
	err = json.Unmarshal(reply, &receipt, inBillionths)
	return receipt, err
}
