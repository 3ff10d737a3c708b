package dev.hustings.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Tolerance;
import dev.hustings.decision.DecisionTask;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.RandomFaults;
import dev.hustings.outcome.Status;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Grant;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Port;
import dev.hustings.topology.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds each memory to linearizability, by watching when each operation begins and ends. */
class AtomicityTest {
    private static final int WRITES = 5;
    private static final int RUNS = Integer.getInteger("runs", 400);

    @Test
    void theSingleMemorysSnapshotsAreAtomic() {
        for (int seed = 0; seed < RUNS / 4; seed++) {
            assertThat(run(new SingleMemory(Interest.IN_EVERY_WRITE), seed).faults)
                    .as("seed " + seed)
                    .isEmpty();
        }
    }

    @Test
    void theReplicatedMemorysSnapshotsAreAtomicAndTakeAtMostNPlusTwoPasses() {
        int borrowed = 0;
        for (int seed = 0; seed < RUNS; seed++) {
            Watched<?, ?> memory = run(new ReplicatedMemory(seed % 3 == 0 ? 5 : 3, Interest.IN_EVERY_WRITE), seed);
            assertThat(memory.faults).as("seed " + seed).isEmpty();
            assertThat(memory.mostPasses).isBetween(2, memory.size + 2);
            borrowed += memory.borrowed;
        }
        assertThat(borrowed).as("snapshots taken from a register").isPositive();
    }

    @Test
    void droppingTheWriteBackIsCaught() {
        Fault dropped = Faults.alter(
                Links.all(), Replica.WriteBack.class, back -> new Replica.WriteBack(back.tag(), List.of()));

        assertThat(IntStream.range(0, 5000)
                        .anyMatch(seed -> !run(new ReplicatedMemory(3, Interest.IN_EVERY_WRITE), seed, dropped)
                                .faults
                                .isEmpty()))
                .isTrue();
    }

    /** Processes count their writes, while all but one of them and a minority of the servers may crash. */
    private static <C, R> Watched<C, R> run(Memory<C, R> memory, int seed, Fault... more) {
        int size = 2 + seed % 4;
        var watched = new Watched<>(memory, size);
        var program = Program.of(new Counter(), Collections.nCopies(size, WRITES), size - 1, DecisionTask.CONSENSUS);
        var algorithm = Algorithm.named("counters", ProgramTask.of(program))
                .knows("its position", Grant.POSITION)
                .servedBy(known -> memory.servers())
                .tolerates(
                        "crashes",
                        known -> Tolerance.any(FaultKind.CRASH).andUpTo(memory.spareServers(), FaultKind.SERVER_CRASH))
                .build(new Adapter<>(program, watched, size));
        var scenario = RandomFaults.addTo(
                Scenario.of(algorithm, Topology.complete(size), more).withSeed(seed));
        var outcome = Simulator.run(scenario, seed % 5 == 0 ? Scheduler.Order.RANDOM : Scheduler.Order.SLOW_LINKS);
        assertThat(outcome.status()).as(outcome::toString).isEqualTo(Status.COMPLETED);
        return watched;
    }

    private static final class Counter implements Code<Integer, Integer, Integer> {
        @Override
        public Integer start(int process, Integer input) {
            return 1;
        }

        @Override
        public Integer next(Integer count, View<Integer> view) {
            return count + 1;
        }

        @Override
        public Optional<Integer> output(Integer count) {
            return Optional.of(count).filter(last -> last == WRITES);
        }
    }

    private record Caller<C>(int process, C client) {}

    /** A memory under watch. A vector holds a count of writes for each process. */
    private static final class Watched<C, R> implements Memory<Caller<C>, R> {
        final List<String> faults = new ArrayList<>();
        final int size;
        int borrowed;
        int mostPasses;

        private final Memory<C, R> memory;
        private final int[] begun;
        private final int[] passes;
        /** The writes that have ended, or that an ended snapshot showed. */
        private final int[] settled;

        private final int[][] settledAtSnapshot;
        private final int[][][] settledAtWrite;
        private final List<int[]> snapshots = new ArrayList<>();

        Watched(Memory<C, R> memory, int size) {
            this.memory = memory;
            this.size = size;
            begun = new int[size];
            passes = new int[size];
            settled = new int[size];
            settledAtSnapshot = new int[size][];
            settledAtWrite = new int[size][WRITES + 1][size];
        }

        @Override
        public Caller<C> write(Caller<C> caller, Object state, Effects<Object, ?> effects) {
            settledAtWrite[caller.process()][++begun[caller.process()]] = settled.clone();
            return new Caller<>(caller.process(), memory.write(caller.client(), state, effects));
        }

        @Override
        public Caller<C> snapshot(Caller<C> caller, Effects<Object, ?> effects) {
            settledAtSnapshot[caller.process()] = settled.clone();
            passes[caller.process()] = 1;
            return new Caller<>(caller.process(), memory.snapshot(caller.client(), effects));
        }

        @Override
        public Progress<Caller<C>> hear(Caller<C> caller, Port server, Object message, Effects<Object, ?> effects) {
            int process = caller.process();
            Progress<C> progress = memory.hear(caller.client(), server, message, effects);
            if (progress instanceof Wrote<C> wrote) {
                settled[process] = begun[process];
                return new Wrote<>(new Caller<>(process, wrote.client()));
            }
            if (progress instanceof Saw<C> saw) {
                judge(
                        process,
                        saw.view().cells().stream()
                                .mapToInt(cell -> (Integer) cell.orElse(0))
                                .toArray());
                if (saw.client() instanceof ReplicatedMemory.Client client
                        && client.registers().known().stream()
                                .anyMatch(known ->
                                        !known.state().equals(saw.view().cell(known.owner())))) {
                    borrowed++;
                }
                return new Saw<>(new Caller<>(process, saw.client()), saw.view());
            }
            C client = ((Underway<C>) progress).client();
            if (client instanceof ReplicatedMemory.Client now
                    && !now.previous().equals(((ReplicatedMemory.Client) caller.client()).previous())) {
                mostPasses = Math.max(mostPasses, ++passes[process]);
            }
            return new Underway<>(new Caller<>(process, client));
        }

        private void judge(int process, int[] seen) {
            require(contains(begun, seen), "shows a write that has not begun");
            require(contains(seen, settledAtSnapshot[process]), "misses a write that had taken effect before it began");
            for (int writer = 0; writer < size; writer++) {
                require(
                        contains(seen, settledAtWrite[writer][seen[writer]]),
                        "shows a write without one that came before");
                settled[writer] = Math.max(settled[writer], seen[writer]);
            }
            require(
                    snapshots.stream().allMatch(other -> contains(seen, other) || contains(other, seen)),
                    "is out of order");
            snapshots.add(seen);
        }

        private void require(boolean holds, String fault) {
            if (!holds) {
                faults.add("a snapshot " + fault);
            }
        }

        private boolean contains(int[] more, int[] less) {
            return IntStream.range(0, size).allMatch(process -> more[process] >= less[process]);
        }

        @Override
        public Caller<C> snapshotAfter(Caller<C> caller, View<Object> last, Effects<Object, ?> effects) {
            throw new AssertionError("a counter never waits");
        }

        @Override
        public List<String> servers() {
            return memory.servers();
        }

        @Override
        public int spareServers() {
            return memory.spareServers();
        }

        @Override
        public Caller<C> client(int process, int cells) {
            return new Caller<>(process, memory.client(process, cells));
        }

        @Override
        public R server(int cells) {
            return memory.server(cells);
        }

        @Override
        public R serve(R server, Port client, Object message, Effects<Object, ?> effects) {
            return memory.serve(server, client, message, effects);
        }
    }
}
