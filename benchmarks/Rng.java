/** A xorshift generator: repeatable inputs, without the atomic update that java.util.Random pays for each number. */
final class Rng {
    private long state;

    Rng(long seed) {
        state = seed * 0x9E3779B97F4A7C15L | 1;
    }

    int nextInt(int bound) {
        state ^= state << 13;
        state ^= state >>> 7;
        state ^= state << 17;
        return (int) (((state >>> 32) * bound) >>> 32);
    }

    double nextDouble() {
        return nextInt(1 << 24) / (double) (1 << 24);
    }
}
