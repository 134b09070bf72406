package route

const (
	// commonBlock is a multiple of all the usual sizes of a block, which are powers of two.
	commonBlock = 256
	// largestBlock leaves room for hybrid models, whose blocks are longer and of any size.
	largestBlock = 1024
)

// blockSize is the greatest common divisor of the cached counts that an engine has reported, and so a
// multiple of its block. It is 0 before the first hit. A pool's settings won't do: an engine may overrule them.
type blockSize int64

func (b blockSize) with(cached int64) blockSize { return blockSize(gcd(int64(b), cached)) }

// floor rounds tokens down to whole blocks.
func (b blockSize) floor(tokens int64) int64 {
	size := int64(b)
	if size == 0 || size > largestBlock { // too few hits to tell
		size = gcd(size, commonBlock)
	}
	return tokens - tokens%size
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
