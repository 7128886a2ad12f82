package java.util;

public class ArrayList<E> implements List<E> {
    private static final Object[] NONE = {};
    private static final int FIRST_CAPACITY = 8;

    private Object[] elements;
    private int size;
    /** Counts the changes of size, for iterators to notice. */
    private int changes;

    public ArrayList() {
        elements = NONE;
    }

    public ArrayList(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        elements = new Object[capacity];
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    @SuppressWarnings("unchecked")
    public E get(int index) {
        if (index < 0 || index >= size) throw outOfBounds(index);
        return (E) elements[index];
    }

    public E set(int index, E element) {
        E old = get(index);
        elements[index] = element;
        return old;
    }

    public boolean add(E element) {
        if (size == elements.length) grow();
        elements[size++] = element;
        changes++;
        return true;
    }

    public void add(int index, E element) {
        if (index < 0 || index > size) throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + size);
        if (size == elements.length) grow();
        System.arraycopy(elements, index, elements, index + 1, size++ - index);
        elements[index] = element;
        changes++;
    }

    public E remove(int index) {
        E old = get(index);
        System.arraycopy(elements, index + 1, elements, index, --size - index);
        elements[size] = null;
        changes++;
        return old;
    }

    public int indexOf(Object element) {
        for (int i = 0; i < size; i++)
            if (element == null ? elements[i] == null : element.equals(elements[i])) return i;
        return -1;
    }

    public boolean contains(Object element) {
        return indexOf(element) >= 0;
    }

    public void clear() {
        while (size > 0) elements[--size] = null;
        changes++;
    }

    public Object[] toArray() {
        return copy(size);
    }

    public Iterator<E> iterator() {
        return new Iterator<E>() {
            private final int changesBefore = changes;
            private int next;

            public boolean hasNext() {
                return next != size;
            }

            public E next() {
                if (changes != changesBefore) throw new ConcurrentModificationException();
                if (next >= size) throw new NoSuchElementException();
                return get(next++);
            }
        };
    }

    @Override
    public boolean equals(Object object) {
        if (!(object instanceof List) || ((List<?>) object).size() != size) return false;
        int index = 0;
        for (Object other : (List<?>) object) {
            Object own = elements[index++];
            if (own == null ? other != null : !own.equals(other)) return false;
        }
        return true;
    }

    @Override
    public int hashCode() {
        int hash = 1;
        for (E element : this) hash = 31 * hash + (element == null ? 0 : element.hashCode());
        return hash;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder().append('[');
        for (int i = 0; i < size; i++)
            text.append(i == 0 ? "" : ", ").append(elements[i] == this ? "(this Collection)" : elements[i]);
        return text.append(']').toString();
    }

    private void grow() {
        int capacity = Math.max(size + size / 2, FIRST_CAPACITY);
        elements = copy(capacity > size ? capacity : Integer.MAX_VALUE);
    }

    private Object[] copy(int capacity) {
        Object[] copy = new Object[capacity];
        System.arraycopy(elements, 0, copy, 0, size);
        return copy;
    }

    private IndexOutOfBoundsException outOfBounds(int index) {
        return new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + size);
    }
}
