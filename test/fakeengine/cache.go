package fakeengine

import (
	"container/list"
	"crypto/sha256"
	"slices"
	"strings"
	"sync"
)

// CacheMode tells whose prompts may share cached blocks.
type CacheMode int

// The modes of the prefix cache.
const (
	CacheSalted      CacheMode = iota // requests with one salt, as in vLLM
	CacheIgnoresSalt                  // all requests: a leak between tenants
	CacheOff                          // none
)

// blockID is a digest of the salt and of every token up to the block's end.
type blockID = [sha256.Size]byte

type prefixCache struct {
	blockSize, capacity int

	mu     sync.Mutex
	mode   CacheMode
	blocks map[blockID]*list.Element
	byUse  list.List // of blockID, the most recently used first
}

func newPrefixCache(options Options) *prefixCache {
	return &prefixCache{blockSize: options.BlockSize, capacity: options.CacheBlocks, mode: options.Cache, blocks: map[blockID]*list.Element{}}
}

func (c *prefixCache) setMode(mode CacheMode) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.mode = mode
}

func (c *prefixCache) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.blocks)
	c.byUse.Init()
}

func (c *prefixCache) enabled() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.mode != CacheOff
}

// find returns the ids of a prompt's whole blocks, and how many tokens are cached. It needs the lock.
func (c *prefixCache) find(salt string, tokens []string) (chain []blockID, cached int) {
	switch c.mode {
	case CacheOff:
		return nil, 0
	case CacheIgnoresSalt:
		salt = ""
	}
	id := sha256.Sum256([]byte(salt))
	for block := range slices.Chunk(tokens[:len(tokens)-len(tokens)%c.blockSize], c.blockSize) {
		id = sha256.Sum256(append(id[:], strings.Join(block, "\x00")...))
		chain = append(chain, id)
	}
	// The last token is always computed, since its output is the first token of the reply.
	for cached+c.blockSize < len(tokens) && c.blocks[chain[cached/c.blockSize]] != nil {
		cached += c.blockSize
	}
	return chain, cached
}

func (c *prefixCache) peek(salt string, tokens []string) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, cached := c.find(salt, tokens)
	return cached
}

// use stores a prompt's whole blocks, and returns how many tokens were found and how many added.
func (c *prefixCache) use(salt string, tokens []string) (cached, created int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	chain, cached := c.find(salt, tokens)
	// Backwards, so that a prefix outlasts the blocks that depend on it.
	for _, id := range slices.Backward(chain) {
		if element := c.blocks[id]; element != nil {
			c.byUse.MoveToFront(element)
		} else {
			c.blocks[id] = c.byUse.PushFront(id)
		}
	}
	for len(c.blocks) > c.capacity {
		delete(c.blocks, c.byUse.Remove(c.byUse.Back()).(blockID))
	}
	return cached, len(chain)*c.blockSize - cached
}
