/** Allocation and recursion: an immutable search tree that copies a path for each insertion. */
public class PersistentTree extends Benchmark {
    record Tree(Tree left, int key, Tree right, int height) {
        static int heightOf(Tree tree) {
            return tree == null ? 0 : tree.height;
        }

        static Tree of(Tree left, int key, Tree right) {
            return new Tree(left, key, right, 1 + Math.max(heightOf(left), heightOf(right)));
        }

        static Tree balanced(Tree left, int key, Tree right) {
            int lean = heightOf(left) - heightOf(right);
            if (lean > 1) {
                if (heightOf(left.left) >= heightOf(left.right)) {
                    return of(left.left, left.key, of(left.right, key, right));
                }
                Tree pivot = left.right;
                return of(of(left.left, left.key, pivot.left), pivot.key, of(pivot.right, key, right));
            }
            if (lean < -1) {
                if (heightOf(right.right) >= heightOf(right.left)) {
                    return of(of(left, key, right.left), right.key, right.right);
                }
                Tree pivot = right.left;
                return of(of(left, key, pivot.left), pivot.key, of(pivot.right, right.key, right.right));
            }
            return of(left, key, right);
        }

        static Tree insert(Tree tree, int key) {
            if (tree == null) {
                return of(null, key, null);
            }
            if (key < tree.key) {
                return balanced(insert(tree.left, key), tree.key, tree.right);
            }
            return key > tree.key ? balanced(tree.left, tree.key, insert(tree.right, key)) : tree;
        }

        static long hashInOrder(Tree tree, long hash) {
            return tree == null ? hash : hashInOrder(tree.right, hashInOrder(tree.left, hash) * 31 + tree.key);
        }
    }

    PersistentTree() {
        super(15, 2_019_933_881_573_941_912L);
    }

    @Override
    long round() {
        Rng rng = new Rng(7);
        Tree tree = null;
        for (int i = 0; i < 8_000; i++) {
            tree = Tree.insert(tree, rng.nextInt(1_000_000));
        }
        check(tree.height() <= 18, "the tree is out of balance");
        return Tree.hashInOrder(tree, 0);
    }

    public static void main(String[] args) {
        new PersistentTree().measure(args);
    }
}
