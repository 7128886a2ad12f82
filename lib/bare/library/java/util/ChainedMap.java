package java.util;

/** A hash table with a list in each bucket. A subclass says when two keys are the same. */
abstract class ChainedMap<K, V> implements Map<K, V> {
    private static final int FIRST_BUCKETS = 16;
    private static final int MOST_BUCKETS = 1 << 30;

    private static final class Node<K, V> implements Map.Entry<K, V> {
        final int hash;
        final K key;
        V value;
        Node<K, V> next;

        Node(int hash, K key, V value) {
            this.hash = hash;
            this.key = key;
            this.value = value;
        }

        public K getKey() {
            return key;
        }

        public V getValue() {
            return value;
        }

        public V setValue(V newValue) {
            V old = value;
            value = newValue;
            return old;
        }

        @Override
        public String toString() {
            return key + "=" + value;
        }
    }

    private Node<K, V>[] buckets;
    private int size;
    /** Counts the changes of size, for iterators to notice. */
    private int changes;

    ChainedMap() {
        this(FIRST_BUCKETS);
    }

    ChainedMap(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal initial capacity: " + capacity);
        int count = 1;
        while (count < Math.min(capacity, MOST_BUCKETS)) count *= 2;
        buckets = newBuckets(count);
    }

    /** Neither of these is given null. */
    abstract int hashOf(Object key);

    abstract boolean areSame(Object key, Object other);

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public boolean containsKey(Object key) {
        return find(key) != null;
    }

    public V get(Object key) {
        return getOrDefault(key, null);
    }

    public V getOrDefault(Object key, V absent) {
        Node<K, V> node = find(key);
        return node == null ? absent : node.value;
    }

    public V put(K key, V value) {
        int hash = spreadHashOf(key);
        int index = hash & (buckets.length - 1);
        Node<K, V> last = null;
        for (Node<K, V> node = buckets[index]; node != null; last = node, node = node.next)
            if (matches(node, hash, key)) return node.setValue(value);
        link(index, last, new Node<>(hash, key, value));
        changes++;
        if (++size > buckets.length - buckets.length / 4 && buckets.length < MOST_BUCKETS) grow();
        return null;
    }

    public V remove(Object key) {
        int hash = spreadHashOf(key);
        int index = hash & (buckets.length - 1);
        for (Node<K, V> before = null, node = buckets[index]; node != null; before = node, node = node.next) {
            if (!matches(node, hash, key)) continue;
            link(index, before, node.next);
            changes++;
            size--;
            return node.value;
        }
        return null;
    }

    public void clear() {
        for (int i = 0; size > 0 && i < buckets.length; i++) buckets[i] = null;
        changes++;
        size = 0;
    }

    public Set<K> keySet() {
        return new View<K>() {
            K partOf(Node<K, V> node) {
                return node.key;
            }

            @Override
            public boolean contains(Object key) {
                return containsKey(key);
            }
        };
    }

    public Collection<V> values() {
        return new View<V>() {
            V partOf(Node<K, V> node) {
                return node.value;
            }
        };
    }

    public Set<Map.Entry<K, V>> entrySet() {
        return new View<Map.Entry<K, V>>() {
            Map.Entry<K, V> partOf(Node<K, V> node) {
                return node;
            }
        };
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder().append('{');
        for (Map.Entry<K, V> entry : entrySet()) text.append(text.length() == 1 ? "" : ", ").append(entry);
        return text.append('}').toString();
    }

    /** The bucket is chosen by the low bits, so the high ones are folded into them. */
    private int spreadHashOf(Object key) {
        int hash = key == null ? 0 : hashOf(key);
        return hash ^ hash >>> 16;
    }

    private boolean matches(Node<K, V> node, int hash, Object key) {
        return node.hash == hash && (node.key == key || key != null && node.key != null && areSame(key, node.key));
    }

    private Node<K, V> find(Object key) {
        int hash = spreadHashOf(key);
        Node<K, V> node = buckets[hash & (buckets.length - 1)];
        while (node != null && !matches(node, hash, key)) node = node.next;
        return node;
    }

    /** Puts `node` after `before`, or first in its bucket. */
    private void link(int index, Node<K, V> before, Node<K, V> node) {
        if (before == null) buckets[index] = node;
        else before.next = node;
    }

    /** Splits each bucket in two, and keeps the order within it. */
    private void grow() {
        Node<K, V>[] old = buckets;
        buckets = newBuckets(2 * old.length);
        for (int i = 0; i < old.length; i++) {
            Node<K, V> lastLow = null;
            Node<K, V> lastHigh = null;
            for (Node<K, V> node = old[i], next; node != null; node = next) {
                next = node.next;
                node.next = null;
                if ((node.hash & old.length) == 0) link(i, lastLow, lastLow = node);
                else link(i + old.length, lastHigh, lastHigh = node);
            }
        }
    }

    @SuppressWarnings("unchecked")
    private Node<K, V>[] newBuckets(int count) {
        return (Node<K, V>[]) new Node<?, ?>[count];
    }

    private abstract class View<T> implements Set<T> {
        abstract T partOf(Node<K, V> node);

        public int size() {
            return size;
        }

        public boolean isEmpty() {
            return size == 0;
        }

        public boolean contains(Object wanted) {
            for (T part : this)
                if (part == wanted || part != null && wanted != null && areSame(wanted, part)) return true;
            return false;
        }

        public Iterator<T> iterator() {
            return new Iterator<T>() {
                private final int changesBefore = changes;
                private int left = size;
                private int nextBucket;
                private Node<K, V> node;

                public boolean hasNext() {
                    return left > 0;
                }

                public T next() {
                    if (changes != changesBefore) throw new ConcurrentModificationException();
                    if (left == 0) throw new NoSuchElementException();
                    left--;
                    if (node != null) node = node.next;
                    while (node == null) node = buckets[nextBucket++];
                    return partOf(node);
                }
            };
        }
    }
}
