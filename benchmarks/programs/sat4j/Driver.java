import java.util.*;
import org.sat4j.core.VecInt;
import org.sat4j.minisat.SolverFactory;
import org.sat4j.specs.*;

/** Solves random formulas near the threshold of satisfiability, and colours random graphs. */
public class Driver {
    static ISolver newSolver(int variables) {
        ISolver solver = SolverFactory.newDefault();
        solver.setTimeoutOnConflicts(Integer.MAX_VALUE);
        solver.newVar(variables);
        return solver;
    }

    static ISolver formula(Random random, int variables) throws ContradictionException {
        ISolver solver = newSolver(variables);
        for (int i = 0; i < variables * 4.25; i++) {
            int[] literals = random.ints(1, variables + 1).distinct().limit(3).toArray();
            for (int j = 0; j < literals.length; j++) if (random.nextBoolean()) literals[j] = -literals[j];
            solver.addClause(new VecInt(literals));
        }
        return solver;
    }

    static ISolver colouring(Random random, int nodes, int colours) throws ContradictionException {
        ISolver solver = newSolver(nodes * colours);
        for (int node = 0; node < nodes; node++) {
            VecInt choices = new VecInt();
            for (int colour = 1; colour <= colours; colour++) choices.push(node * colours + colour);
            solver.addExactly(choices, 1);
        }
        for (int edge = 0; edge < nodes * 4.3; edge++) {
            int[] ends = random.ints(0, nodes).distinct().limit(2).toArray();
            for (int colour = 1; colour <= colours; colour++)
                solver.addClause(new VecInt(new int[] {-(ends[0] * colours + colour), -(ends[1] * colours + colour)}));
        }
        return solver;
    }

    static void solve(String name, ISolver solver) throws TimeoutException {
        String answer = solver.isSatisfiable() ? "model " + Arrays.hashCode(solver.model()) : "no model";
        System.out.println(name + ": " + answer + " after " + solver.getStat().get("conflicts") + " conflicts");
    }

    public static void main(String[] args) throws Exception {
        Random random = new Random(Long.getLong("seed", 1));
        for (int round = 0; round < 10; round++) {
            solve("formula " + round, formula(random, 160));
            solve("colouring " + round, colouring(random, 70, 4));
        }
    }
}
