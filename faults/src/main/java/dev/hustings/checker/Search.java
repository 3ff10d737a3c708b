package dev.hustings.checker;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A breadth-first search of one model, which ends at the first broken property. */
final class Search {
    static final int NONE = Integer.MAX_VALUE;

    private static final int BLOCK = 256;

    /** Narrower levels are not worth sharing out, and one thread gives the same counterexample every time. */
    private static final int LEAST_SHARED_LEVEL = 4 * BLOCK;

    final Model model;
    final StateSet states;
    final boolean reduces;

    /** The first state in which a property is broken, and the first of rest in which the goal is not met. */
    final AtomicInteger violation = new AtomicInteger(NONE);

    final AtomicInteger stall = new AtomicInteger(NONE);
    final AtomicInteger mostMessages = new AtomicInteger();

    private final Budget budget;
    private final boolean endsAtStall;
    private final List<Worker> workers;
    private final AtomicInteger cursor = new AtomicInteger();
    private boolean complete;

    Search(Model model, boolean reduces, boolean endsAtStall, int threads, Budget budget) {
        this.model = model;
        this.reduces = reduces;
        this.endsAtStall = endsAtStall;
        this.budget = budget;
        this.states = new StateSet(model.width, threads > 1);
        this.workers = Stream.generate(Worker::new).limit(threads).toList();
    }

    void run() {
        Worker first = workers.get(0);
        first.expander.begin(first);
        budget.spend(first.adder.flush());
        // States are numbered as they are found, so each level is a range of numbers.
        for (int from = 0; from < states.size(); ) {
            int to = states.size();
            cursor.set(from);
            if (to - from < LEAST_SHARED_LEVEL) {
                first.work(to);
            } else {
                workers.parallelStream().forEach(worker -> worker.work(to));
            }
            if (mustStop()) {
                return;
            }
            from = to;
        }
        complete = true;
    }

    /** Whether the search has more than one core to itself. */
    boolean isShared() {
        return workers.size() > 1;
    }

    /** Whether every state was explored. */
    boolean isComplete() {
        return complete;
    }

    private boolean mustStop() {
        return model.needsTime()
                || violation.get() != NONE
                || (endsAtStall && stall.get() != NONE)
                || budget.isExhausted();
    }

    private final class Worker implements Expander.Visitor {
        final Expander expander = new Expander(model, reduces);
        private final StateSet.Adder adder = states.new Adder();
        private final int[] state = new int[model.width];
        private int parent = StateSet.NO_PARENT;

        void work(int end) {
            for (int from = cursor.getAndAdd(BLOCK); from < end; from = cursor.getAndAdd(BLOCK)) {
                for (parent = from; parent < Math.min(end, from + BLOCK); parent++) {
                    states.load(parent, state);
                    if (model.isViolated(state)) {
                        violation.accumulateAndGet(parent, Math::min);
                    } else if (!expander.expand(state, this)) {
                        judgeRest();
                    }
                }
                budget.spend(adder.flush());
                if (mustStop()) {
                    return;
                }
            }
        }

        @Override
        public void visit(int option, int[] successor) {
            adder.add(successor, parent);
        }

        private void judgeRest() {
            mostMessages.accumulateAndGet(state[Model.MESSAGES], Math::max);
            if (!model.meetsGoal(state)) {
                stall.accumulateAndGet(parent, Math::min);
            } else if (model.concludesBadly(state)) {
                violation.accumulateAndGet(parent, Math::min);
            }
        }
    }
}
