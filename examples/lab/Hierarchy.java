/** Built around UseCHA: the call meets six classes, none of which overrides its method. */
public class Hierarchy {
    static class Node {
        int weight = 3;

        int weight() {
            return weight;
        }
    }

    static class A extends Node {}
    static class B extends Node {}
    static class C extends Node {}
    static class D extends Node {}
    static class E extends Node {}

    static final Node[] nodes = new Node[1002];

    static {
        for (int i = 0; i < nodes.length; i++)
            nodes[i] = new Node[] {new Node(), new A(), new B(), new C(), new D(), new E()}[i % 6];
    }

    static long round() {
        long total = 0;
        for (Node node : nodes) total += node.weight();
        return total;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 20_000; i++) total += round();
        System.out.println(total);
    }
}
