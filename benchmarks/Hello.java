/** Start-up: the time and memory that a VM needs to do next to nothing. */
public class Hello {
    public static void main(String[] args) {
        System.out.println("Hello, world");
    }
}
