package java.util;

public class NoSuchElementException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public NoSuchElementException() {}

    public NoSuchElementException(String message) {
        super(message);
    }
}
