package infer

// Padding is how a reply hides its tokens from someone who watches the encrypted connection.
type Padding string

// The paddings, from weakest to strongest.
const (
	NoPadding    Padding = "off"
	SizePadding  Padding = "size"  // every frame has one of a few fixed sizes
	ClockPadding Padding = "clock" // and frames leave on a fixed clock, whatever the tokens do
)

// Paddings lists every padding, from weakest to strongest.
var Paddings = []Padding{NoPadding, SizePadding, ClockPadding}
