package java.util;

public class HashMap<K, V> extends ChainedMap<K, V> {
    public HashMap() {}

    public HashMap(int capacity) {
        super(capacity);
    }

    @Override
    final int hashOf(Object key) {
        return key.hashCode();
    }

    @Override
    final boolean areSame(Object key, Object other) {
        return key.equals(other);
    }
}
