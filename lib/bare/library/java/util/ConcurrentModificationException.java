package java.util;

public class ConcurrentModificationException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ConcurrentModificationException() {}

    public ConcurrentModificationException(String message) {
        super(message);
    }
}
