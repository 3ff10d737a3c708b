package dev.hustings.injection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Links;
import dev.hustings.faults.Trigger;
import dev.hustings.random.Dice;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The structures that keep a long fault plan quick, each against the plain one that it stands for. */
class LongPlanTest {
    private static final LinkState HELD = LinkState.HEALTHY.after(new Action(Faults.hold(Links.all()), false), false);

    @ParameterizedTest
    @ValueSource(ints = {1, 32, 33, 5000})
    void aChannelMapAgreesWithAHashMapAndLeavesOlderCopiesAlone(int processors) {
        var dice = new Dice(processors, "changes");
        Map<Long, LinkState> expected = new HashMap<>();
        ChannelMap map = ChannelMap.empty(processors);
        for (int round = 0; round < 200; round++) {
            long[] keys = LongStream.generate(() -> ChannelMap.key(dice.below(processors), dice.below(6)))
                    .limit(dice.below(8))
                    .toArray();
            LinkState state = dice.chance(0.3) ? null : dice.pick(List.of(HELD, LinkState.HEALTHY));
            ChannelMap older = map;
            List<LinkState> olderStates = older.states().toList();

            map = map.changing(keys, (from, port, before) -> {
                assertThat(before).isEqualTo(expected.get(ChannelMap.key(from, port)));
                return state;
            });
            LongStream.of(keys).forEach(key -> expected.compute(key, (unused, before) -> state));

            assertThat(map.states()).hasSameSizeAs(expected.values());
            assertThat(older.states().toList()).isEqualTo(olderStates);
        }
        for (var entry : expected.entrySet()) {
            assertThat(map.get((int) (entry.getKey() >> 32), entry.getKey().intValue()))
                    .isSameAs(entry.getValue());
        }
        assertThat(map.changingAll((from, port, before) -> null)).isEqualTo(ChannelMap.empty(processors));
    }

    @Test
    void timedFaultsComeByTimeAndThenInPlanOrder() {
        var dice = new Dice(1, "times");
        List<Fault> plan = IntStream.range(0, 300)
                .mapToObj(position -> Faults.pause(position).at(Duration.ofMillis(dice.below(20))))
                .toList();
        List<Fault> taken = new ArrayList<>();

        for (Pending left = Pending.start(plan).rest();
                !left.timed().isEmpty();
                left = left.tick().rest()) {
            taken.add(left.tick().due().get(0).fault());
        }

        assertThat(taken)
                .isEqualTo(plan.stream()
                        .sorted(Comparator.comparing(fault -> ((Trigger.AtTime) fault.trigger()).time()))
                        .toList());
    }

    @Test
    void plansWithTheSameFutureAreOneStateToTheChecker() {
        Fault early = Faults.pause(0).at(Duration.ofMillis(1));
        Fault late = Faults.pause(1).at(Duration.ofMillis(2));

        assertThat(Pending.start(List.of(late, early)).rest().tick().rest())
                .isEqualTo(Pending.start(List.of(late)).rest())
                .hasSameHashCodeAs(Pending.start(List.of(late)).rest());
    }

    @Test
    void faultsThatOneMessageTriggersComeInPlanOrderWhateverTheyCount() {
        List<Fault> plan = List.of(
                Faults.pause(0).afterMessages(2),
                Faults.pause(1).when(new Trigger.AfterMessages(1, Filter.named("String"))),
                Faults.pause(2).afterMessages(3),
                Faults.pause(3).afterMessages(2));

        Pending.Progress second =
                Pending.start(plan).rest().sent(0, 7, 0).rest().sent(0, "text", 0);

        assertThat(second.due()).extracting(Action::position).containsExactly(0, 1, 3);
        assertThat(second.rest().untriggered()).containsExactly(plan.get(2));
    }
}
