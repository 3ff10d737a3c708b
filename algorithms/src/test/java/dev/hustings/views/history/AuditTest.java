package dev.hustings.views.history;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.problem.Violation;
import dev.hustings.random.Dice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "3.1  | v1=pq v2=pq | v1 v2          | v2 v1",
                "3.2  | v1=p        | v1             | v1",
                "3.3s | v1=pq v2=pq | v1 !a ?a v2    | v1 v2",
                "3.4  | v1=pq v2=q  | v1 !a ?a       | v1 v2 ?a",
                "3.5  | v1=pq       | v1 !a ?a ?a    | v1",
                "3.5  | v1=pq       | v1 ?a          | v1",
                "3.5  | v1=pq       | v1 !a !b ?b    | v1 ?a ?b",
                "3.5  | v1=pq       | v1 ?a !a       | v1",
                "Q    | v1=pq v2=pq | v1             | v2"
            })
    void eachBreachIsNamed(String property, String views, String p, String q) {
        assertThat(Script.of(views, p, q).violated()).contains(property);
    }

    @Test
    void aSenderThatCrashesOrLeavesOwesNoDelivery() {
        assertThat(Script.of("v1=pq", "v1 !a x", "v1 !b .").violated()).isEmpty();
    }

    @Test
    void aMergeAndACrashBreakOnlyThePrintedFormOfDisjointness() {
        assertThat(Script.of("v1=p v2=q v3=pq", "v1 x", "v2 v3").violated()).containsExactly("4.1");
    }

    @Test
    void aCrashBeforeTheLastDeliveryBreaksOnlyThePrintedFormOfIntersection() {
        assertThat(Script.of("v1=pq v2=pq", "v1 !a ?a v2", "v1 x").violated()).containsExactly("3.3");
    }

    @Test
    void aPrefixIsNotBlamedForWhatTheFutureCanMend() {
        GroupHistory figure1a =
                Script.of("v1=pqr v2=pqr v3=pr", "v1 v3 !a", "v1 v2", "v1 v2").history();

        assertThat(Script.labels(Audit.ofPrefix(figure1a))).containsExactly("VSC7");
    }

    @Test
    void anEmptyRunOfMessagesIsNoEventAndANegativeCountIsRefused() {
        GroupHistory history = Script.of("v1=pq v2=pq", "v1", "v1").history();
        GroupHistory.Timeline p = history.process("p");

        p.deliver(history.process("q"), 5, 4);
        history.processes().forEach(process -> process.install("v2", () -> List.of("p", "q")));

        assertThat(Audit.ofFinished(history).violations(Property.ALL)).isEmpty();
        assertThatThrownBy(() -> p.multicast(-1)).hasMessageContaining("cannot be negative");
    }

    @Test
    void afterASoundPrefixTheLateViolationIsTheFirstOfTheWholeAudit() {
        int late = 0;
        for (int seed = 0; seed < 1000; seed++) {
            Script script = draw(new Dice(seed, "history"));
            GroupHistory history = script.history();
            Audit finished = Audit.ofFinished(history);
            for (Property property : Property.ALL) {
                Set<Property> one = Set.of(property);
                if (Audit.ofPrefix(history).violations(one).isEmpty()) {
                    List<Violation> expected = finished.violations(one);

                    assertThat(finished.lateViolation(one).stream())
                            .as("%s", script)
                            .isEqualTo(expected);
                    late += expected.size();
                }
            }
        }
        assertThat(late).isGreaterThan(100);
    }

    @Test
    void agreesWithTheLiteralFormulasOnRandomHistories() {
        Map<String, Integer> broken = new HashMap<>();
        int histories = 3000;
        for (int seed = 0; seed < histories; seed++) {
            Script script = draw(new Dice(seed, "history"));
            List<String> expected = new LiteralAudit(script).violated();

            assertThat(script.violated()).as("%s", script).isEqualTo(expected);
            expected.forEach(label -> broken.merge(label, 1, Integer::sum));
        }
        assertThat(broken).hasSize(Property.ALL.size());
        assertThat(broken.values()).allMatch(count -> count > 100 && count < histories - 100);
    }

    @Test
    void rangesHoldWhatASetWould() {
        var dice = new Dice(1, "ranges");
        for (int round = 0; round < 200; round++) {
            var ranges = new Ranges(15, 15);
            var plain = new TreeSet<>(List.of(15L));
            for (int i = 0; i < 40; i++) {
                long number = dice.below(30);
                assertThat(ranges.add(number)).isEqualTo(plain.add(number));
            }
            assertThat(ranges.runs().stream()
                            .flatMap(run -> LongStream.rangeClosed(run.first(), run.last())
                                    .boxed()))
                    .containsExactlyElementsOf(plain);
            assertThat(ranges.runs()).hasSize((int)
                    plain.stream().filter(n -> !plain.contains(n - 1)).count());
        }
    }

    @Test
    void judgesAHistoryThatIsSixtyThousandViewsDeep() {
        var history = new GroupHistory(GroupHistory.MessageNames.NUMBERED);
        for (int round = 0; round < 20_000; round++) {
            for (String name : List.of("p", "q")) {
                history.process(name).install(name + round, () -> List.of(name));
                history.process(name).install("both" + round, () -> List.of("p", "q"));
            }
        }

        assertThat(Audit.ofFinished(history).violations(Property.ALL)).isEmpty();
    }

    @Test
    void judgesADeadEndThatIsConcurrentWithFiftyThousandViews() {
        var history = new GroupHistory(GroupHistory.MessageNames.NUMBERED);
        history.process("p").install("first", () -> List.of("p", "q"));
        history.process("q").install("first", () -> List.of("p", "q"));
        for (int round = 0; round < 50_000; round++) {
            history.process("p").install("alone" + round, () -> List.of("p"));
        }
        history.process("q").install("dead end", () -> List.of("p", "q"));
        history.process("q").crash();

        assertThat(Script.labels(Audit.ofFinished(history))).containsExactly("4.1", "4.1c", "C4.1", "VSC7");
    }

    private static Script draw(Dice dice) {
        int count = 2 + dice.below(6);
        List<String> views = new ArrayList<>();
        for (int view = 0; view < count; view++) {
            views.add("v" + view + "="
                    + Stream.of("p", "q", "r").filter(p -> dice.chance(0.7)).collect(joining()));
        }
        String[] events = new String[3];
        for (int process = 0; process < 3; process++) {
            String name = Character.toString('p' + process);
            List<String> words = new ArrayList<>();
            for (int view = 0; view < count; view++) {
                if (dice.chance(views.get(view).contains(name) ? 0.8 : 0.02)
                        || (words.isEmpty() && view == count - 1)) {
                    words.add("v" + (dice.chance(0.03) ? dice.below(count) : view));
                    if (dice.chance(0.15)) {
                        words.add("!" + name + view);
                        words.add(dice.chance(0.95) ? "?" + name + view : "");
                    }
                    words.add(dice.chance(0.15) ? "?p" + dice.below(2) : "");
                }
            }
            events[process] = String.join(" ", words) + dice.pick(List.of("", "", " x", " x", " ."));
        }
        return Script.of(String.join(" ", views), events);
    }
}
