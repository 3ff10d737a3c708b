package dev.hustings.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.decision.Decisions;
import dev.hustings.decision.Stance;
import dev.hustings.engine.Setup;
import dev.hustings.faults.Scenario;
import dev.hustings.memory.Program;
import dev.hustings.memory.SharedMemory;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.problem.Violation;
import dev.hustings.simulator.Simulator;
import dev.hustings.tasks.SymmetryBreaking.Bit;
import dev.hustings.topology.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SymmetryBreakingTest {
    /** Whatever the t + 1 simulators leave with, the lowest of their names gives 0 and the highest gives 1. */
    @ParameterizedTest
    @CsvSource({"2, 1", "3, 1", "4, 1", "3, 2", "4, 2", "4, 3"})
    void everyNamingWithinTheRangeBreaksSymmetryInEveryView(int n, int t) {
        var task = new SymmetryBreaking(n + t, t);
        int[] processes = IntStream.concat(IntStream.rangeClosed(0, t), IntStream.range(2 * t + 1, n + t))
                .toArray();
        List<SortedMap<Integer, Integer>> namings = new ArrayList<>();
        name(processes, n + t - 1, new TreeMap<>(), namings);

        assertThat(namings).isNotEmpty().allSatisfy(names -> {
            var ofSimulators = names.headMap(t + 1).entrySet();
            int lowest =
                    Collections.min(ofSimulators, Map.Entry.comparingByValue()).getKey();
            int highest =
                    Collections.max(ofSimulators, Map.Entry.comparingByValue()).getKey();
            assertThat(bitsOf(task, lowest, names, n - t)).containsOnly(0);
            assertThat(bitsOf(task, highest, names, n - t)).containsOnly(1);
        });
    }

    @Test
    void equalBitsAreAViolationOnlyIfTheNamesStayWithinTheRange() {
        assertThat(judged(new Bit(1, 3), new Bit(1, 2)))
                .map(Violation::property)
                .contains(SymmetryBreaking.SYMMETRY);
        assertThat(judged(new Bit(1, 4), new Bit(1, 2))).isEmpty();
        assertThat(judged(new Bit(0, 3), new Bit(1, 2))).isEmpty();
    }

    @Test
    void wholeRunsDecideABitEachAndABrokenRuleIsCaught() {
        var reduction = SymmetryBreaking.program(List.of(3L, 1L, 2L, 4L), 1);
        var zeros = new Program<>(
                reduction.code().mapOutput(bit -> new Bit(0, bit.highestName())),
                reduction.inputs(),
                1,
                reduction.task());

        assertThat(runs(reduction))
                .allMatch(outcome -> outcome.isCompleted()
                        && outcome.result().byPosition().keySet().equals(Set.of(1, 2)))
                .anyMatch(outcome -> Set.copyOf(outcome.result().distinct()).equals(Set.of(0, 1)));
        assertThat(runs(zeros)).anyMatch(outcome -> outcome.status() == Status.VIOLATED);
    }

    private static List<Outcome<Decisions>> runs(Program<?, ?> program) {
        var scenario = Scenario.of(SharedMemory.algorithm("bits", known -> program), Topology.complete(4));
        return IntStream.range(0, 100)
                .mapToObj(seed -> Simulator.run(scenario.withSeed(seed)))
                .toList();
    }

    private static Optional<Violation> judged(Bit first, Bit second) {
        var judge = new Setup<>(Network.of(Tasks.extendedBg().with("section", "4.1"), Topology.complete(4)), List.of())
                .newJudge();
        return judge.observe(0, new Stance.Decided(first)).or(() -> judge.observe(1, new Stance.Decided(second)));
    }

    /** The bit for each set of names that the simulator may leave with. */
    private static List<Integer> bitsOf(
            SymmetryBreaking task, int simulator, SortedMap<Integer, Integer> names, int size) {
        List<Integer> bits = new ArrayList<>();
        for (int subset = 0; subset < 1 << task.processes(); subset++) {
            int members = subset;
            SortedMap<Integer, Integer> view = new TreeMap<>(names);
            view.keySet().removeIf(process -> (members >> process & 1) == 0);
            if (view.size() == size && view.firstKey() == simulator) {
                bits.add(task.bitOf(view).bit());
            }
        }
        return bits;
    }

    private static void name(
            int[] processes, int names, SortedMap<Integer, Integer> named, List<SortedMap<Integer, Integer>> all) {
        if (named.size() == processes.length) {
            all.add(named);
            return;
        }
        IntStream.rangeClosed(1, names)
                .filter(name -> !named.containsValue(name))
                .forEach(name -> {
                    SortedMap<Integer, Integer> more = new TreeMap<>(named);
                    more.put(processes[named.size()], name);
                    name(processes, names, more, all);
                });
    }
}
