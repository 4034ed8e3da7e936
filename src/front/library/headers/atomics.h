// Atomic operations. Their scope changes nothing here.

#define ATOMIC(name, T, op) [[intrinsic(#op)]] T name(T* address, T value);
#define COMPARE_SWAP(name, T) [[intrinsic("atomic_compare_swap")]] T name(T* address, T expected, T value);
#define ON_INTEGERS(name, signed_op, unsigned_op) \
    ATOMIC(name, int, signed_op) ATOMIC(name, unsigned, unsigned_op) \
    ATOMIC(name, unsigned long long, unsigned_op)

#define ATOMICS(scope) \
    ON_INTEGERS(atomicAdd##scope, atomic_add, atomic_add) \
    ATOMIC(atomicAdd##scope, float, atomic_add) \
    ATOMIC(atomicAdd##scope, double, atomic_add) \
    int atomicSub##scope(int* address, int value) { return atomicAdd(address, -value); } \
    unsigned atomicSub##scope(unsigned* address, unsigned value) { return atomicAdd(address, -value); } \
    ON_INTEGERS(atomicExch##scope, atomic_exchange, atomic_exchange) \
    ATOMIC(atomicExch##scope, float, atomic_exchange) \
    ON_INTEGERS(atomicMin##scope, atomic_signed_min, atomic_unsigned_min) \
    ATOMIC(atomicMin##scope, long long, atomic_signed_min) \
    ON_INTEGERS(atomicMax##scope, atomic_signed_max, atomic_unsigned_max) \
    ATOMIC(atomicMax##scope, long long, atomic_signed_max) \
    ON_INTEGERS(atomicAnd##scope, atomic_and, atomic_and) \
    ON_INTEGERS(atomicOr##scope, atomic_or, atomic_or) \
    ON_INTEGERS(atomicXor##scope, atomic_xor, atomic_xor) \
    ATOMIC(atomicInc##scope, unsigned, atomic_increment) \
    ATOMIC(atomicDec##scope, unsigned, atomic_decrement) \
    COMPARE_SWAP(atomicCAS##scope, int) \
    COMPARE_SWAP(atomicCAS##scope, unsigned) \
    COMPARE_SWAP(atomicCAS##scope, unsigned long long) \
    COMPARE_SWAP(atomicCAS##scope, unsigned short)

ATOMICS()
ATOMICS(_block)
ATOMICS(_system)
