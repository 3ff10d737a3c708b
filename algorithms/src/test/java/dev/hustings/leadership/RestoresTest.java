package dev.hustings.leadership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Links;
import dev.hustings.layers.IntSet;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;
import dev.hustings.problem.Violation;
import dev.hustings.topology.Port;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pcollections.TreePMap;

/** A store that comes back as an old copy of itself. Position 0's is the one. */
class RestoresTest {
    private static final Algorithm<Reigns> STEADY = Leases.leadership().with("handovers", 0);
    private static final Algorithm<Reigns> RESTORED = STEADY.with("stores", "restored");

    @Test
    void anOldCopyCannotHelpALaggardToASecondHistory() {
        Story story = restoredBesideALaggard(RESTORED);
        int terms = story.all(Notice.Gained.class).size();

        story.pass(5000);
        assertThat(story.last(Notice.RolledBack.class).notice().witness()).isEqualTo(2);
        assertThat(story.all(Notice.Gained.class)).hasSize(terms);

        story.heal().pass(3000);
        assertThat(story.charterAt(0).seated()).as("admitted as a replacement").isTrue();
        assertThat(story.all(Notice.Gained.class)).hasSize(terms + 1);
    }

    @Test
    void withoutWitnessesItDoes() {
        assertThat(restoredBesideALaggard(withoutWitnesses(RESTORED)).brokenWithin(5000))
                .contains(Succession.AGREEMENT);
    }

    @Test
    void aPlainRestartNeedsOnlyABareMajorityThoughTheOtherLags() {
        Story story = restoredBesideALaggard(STEADY);
        long token = story.token();

        assertThat(story.pass(3000).token()).isGreaterThan(token);
        assertThat(story.all(Notice.RolledBack.class)).isEmpty();
    }

    @Test
    void aCopyThatIsOneEpochOldNeverRegainsTheTokenOfThatEpoch() {
        // The leader restarts before anyone has seen its store in the epoch that elected it.
        Story story = new Story(forgettingFrom(1, STEADY.problem()), 3, 1);
        story.inject(Faults.lose(Links.all())
                        .only(Filter.matching(
                                Message.Beat.class,
                                beat -> beat.progress().edition().epoch() > 0)))
                .pass(900);
        assertThat(story.leader()).isZero();

        story.inject(Faults.restart(0)).heal().pass(3000);

        assertThat(story.all(Notice.RolledBack.class)).isEmpty();
        assertThat(story.token()).isGreaterThan(1);
    }

    /** The laggard has seen nothing that the copy lacks, so to both this is a plain restart. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void twoHistoriesThatNobodyCouldPreventBecomeOneWhenTheyMeet(int handovers) {
        Story story = new Story(forgettingFrom(2, new Unjudged()), 3, 1).pass(2000);
        story.inject(Faults.partition(2));
        IntStream.range(0, handovers).forEach(turn -> handOver(story));
        story.heal().inject(Faults.partition(1), Faults.restart(0)).pass(4000);
        assertThat(story.all(Notice.RolledBack.class)).isEmpty();
        assertThat(story.leader()).isNotEqualTo(1);
        Map<Long, Set<Charter>> histories = story.all(Notice.Chartered.class).stream()
                .map(told -> told.notice().charter())
                .collect(Collectors.groupingBy(Charter::epoch, Collectors.toSet()));
        assertThat(histories.values()).anyMatch(charters -> charters.size() > 1);

        story.heal().pass(3000);

        assertThat(story.charterAt(1).charter()).isEqualTo(story.charterAt(2).charter());
        assertThat(IntStream.range(0, 3).filter(story::leadsAt)).hasSize(1);
    }

    /** Stores hold each other's digests, so after an upgrade that changed them a voter could be emptied. */
    @Test
    void theDigestOfACharterNeverChanges() {
        Charter charter = Charter.founding(List.of(1L, 2L, 3L), 1)
                .amended(new Amendment(1, IntSet.of(2), TreePMap.empty(), List.of(), List.of("main")));

        assertThat(Edition.of(charter)).isEqualTo(new Edition(1, 7380213293914000234L));
    }

    @Test
    void aDissolutionEndsEveryTermAlsoBeyondACut() {
        Story story = Story.led(3, 1);
        int told = (story.leader() + 1) % 3;

        story.inject(Faults.cut(told, story.leader())).give(told, new Request.Dissolve());

        assertThat(story.brokenWithin(5000)).isEmpty();
        assertThat(story.all(Notice.Lost.class)).hasSize(1);
        assertThat(story.all(Notice.Gained.class)).hasSize(1);
        assertThat(story.all(Notice.Retired.class)).hasSize(3);
    }

    /** Position 2 misses a handover. Then all three restart, and it is position 1 that is cut off. */
    private static Story restoredBesideALaggard(Algorithm<Reigns> algorithm) {
        Story story = new Story(algorithm, 3, 1).pass(2000).inject(Faults.partition(2));
        handOver(story);
        return story.heal().inject(Faults.partition(1), Faults.restart(0), Faults.restart(1), Faults.restart(2));
    }

    private static void handOver(Story story) {
        int leader = story.leader();
        story.give(leader, new Request.Resign("main"))
                .pass(1500)
                .give(leader, new Request.Campaign("main"))
                .pass(200);
    }

    private static Algorithm<Reigns> withoutWitnesses(Algorithm<Reigns> real) {
        return Variant.of(real, engine -> new Variant.Tap(engine) {
            @Override
            public void send(Port port, Object message) {
                super.send(
                        port,
                        message instanceof Message.Recollection word && word.incarnation() >= 0
                                ? new Message.Recollection(
                                        word.store(), word.incarnation(), Progress.NONE, word.later())
                                : message);
            }
        });
    }

    /** The first life of position 0 leaves its store as it was before this epoch. */
    private static Algorithm<Reigns> forgettingFrom(long epoch, Problem<?, Reigns> problem) {
        return Variant.of(STEADY, problem, engine -> new Variant.Tap(engine) {
            @Override
            public void save(Object ledger) {
                Progress progress = Archive.of((Ledger) ledger).progress();
                boolean copied = progress.edition().epoch() < epoch && (epoch == 1 || progress.stage() == 0);
                if (copied || self().position() > 0 || self().incarnation() > 0) {
                    super.save(ledger);
                }
            }
        });
    }

    /** Lets a run go on after a property has been broken. */
    private static final class Unjudged implements Problem<Notice, Reigns> {
        @Override
        public Judge<Notice, Reigns> judge(Lineup lineup) {
            return new Judge<>() {
                @Override
                public Optional<Violation> observe(int position, Notice notice) {
                    return Optional.empty();
                }

                @Override
                public IntStream waiting(IntPredicate crashed) {
                    return IntStream.range(0, lineup.size());
                }

                @Override
                public Reigns result() {
                    return new Reigns(List.of(), 0, lineup.size());
                }
            };
        }

        @Override
        public String goal() {
            return "go on";
        }
    }
}
