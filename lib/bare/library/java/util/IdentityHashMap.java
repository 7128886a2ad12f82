package java.util;

public class IdentityHashMap<K, V> extends ChainedMap<K, V> {
    public IdentityHashMap() {}

    public IdentityHashMap(int capacity) {
        super(capacity);
    }

    @Override
    final int hashOf(Object key) {
        return System.identityHashCode(key);
    }

    @Override
    final boolean areSame(Object key, Object other) {
        return key == other;
    }
}
