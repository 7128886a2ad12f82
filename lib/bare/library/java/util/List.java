package java.util;

public interface List<E> extends Collection<E> {
    E get(int index);

    E set(int index, E element);

    boolean add(E element);

    void add(int index, E element);

    E remove(int index);

    int indexOf(Object element);

    void clear();

    Object[] toArray();
}
