package dev.hustings.cluster.leadership;

import static dev.hustings.cluster.node.TestNodes.eventually;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.hustings.cluster.host.FileStore;
import dev.hustings.cluster.links.Addresses;
import dev.hustings.cluster.node.TestNodes;
import dev.hustings.engine.Stable;
import dev.hustings.input.BadInputException;
import dev.hustings.leadership.Timing;
import dev.hustings.trace.Values;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.Address;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LeadershipTest {
    private final List<Long> tokens = new CopyOnWriteArrayList<>();
    private final List<Term> terms = new CopyOnWriteArrayList<>();
    private final List<String> faults = new CopyOnWriteArrayList<>();
    private final Path data;
    private final TestVoters voters;

    LeadershipTest(@TempDir Path data) {
        this.data = data;
        this.voters = new TestVoters(data);
    }

    @AfterEach
    void noTermsOverlappedAndTokensRose() {
        voters.close();
        assertThat(faults).isEmpty();
        assertThat(tokens).isSorted().doesNotHaveDuplicates();
        assertThat(terms).noneMatch(Term::isValid);
    }

    @Test
    void aCutOffLeaderStepsDownAndFollowersLearnOfItsSuccessor() {
        standOnAll();
        int first = voters.leaderOf("e");

        TestNodes.isolate(first);

        eventually(() -> {
            int successor = voters.leaderOf("e");
            assertThat(successor).isNotEqualTo(first);
            assertThat(voters.at(first).election("e").leader()).isEmpty();
            Leadership follower = voters.at(3 - first - successor);
            assertThat(follower.election("e").leader().map(Leader::node))
                    .contains(TestNodes.addresses().get(successor));
            assertThat(follower.metrics().suspected())
                    .contains(TestNodes.addresses().get(first));
            assertThat(follower.metrics().suspicions()).isPositive();
            assertThat(follower.metrics().leaderChanges()).isGreaterThanOrEqualTo(2);
            assertThat(follower.metrics().links()).hasSize(2);
        });
    }

    @Test
    void aLeaderWhoseThreadIsFrozenIsNoLeaderByTheClockBeforeItHearsLost() {
        standOnAll();
        var thaw = new CompletableFuture<Void>();
        var frozen = new CompletableFuture<Term>();
        int leader = voters.leaderOf("e");
        Election trap = voters.at(leader).election("trap");
        trap.listen(event -> {
            if (event instanceof ElectionEvent.Gained gained && frozen.complete(gained.term())) {
                thaw.join();
            }
        });
        trap.campaign();
        try {
            Term term = frozen.join();

            eventually(() -> assertThat(voters.leaderOf("e")).isNotEqualTo(leader));
            assertThat(term.isValid()).isFalse();
            assertThat(trap.isLeader()).isFalse();
        } finally {
            thaw.complete(null);
        }
    }

    @Test
    void resigningEndsTheTermAtOnceAndTokensRiseThroughARestartOfEveryVoter() {
        standOnAll();
        Election election = voters.at(voters.leaderOf("e")).election("e");

        var recorded = election.resign();
        assertThat(election.isLeader()).isFalse();
        recorded.toCompletableFuture().join();
        voters.leaderOf("e");
        IntStream.range(0, 3).forEach(voters::stop);
        int before = tokens.size();
        stand(voters.start(0));
        stand(voters.start(2));

        eventually(() -> assertThat(tokens).hasSizeGreaterThan(before));
    }

    @Test
    void aWipedStoreIsTurnedAwayUntilItIsAdmittedAndThenMakesAMajority() throws IOException {
        standOnAll();
        awaitSeats();
        voters.stop(0);
        Files.delete(voters.folder(0).resolve("state"));

        Leadership wiped = stand(voters.start(0));
        assertThat(wiped.whenTurnedAway().toCompletableFuture().join()).contains("cannot vote", "replacement");
        assertThat(wiped.metrics().seated()).isFalse();
        wiped.admitAsReplacement();
        eventually(() -> assertThat(wiped.metrics().seated()).isTrue());

        voters.stop(1);
        voters.at(2).election("e").resign();
        eventually(() -> assertThat(wiped.election("e").isLeader()).isTrue());
    }

    @Test
    void anEmptyStoreThatListsOnlyItselfFormsNoRivalCluster() {
        standOnAll();
        voters.leaderOf("e");
        voters.stop(0);
        var alone = voters.settings(data.resolve("alone"), TestNodes.addresses().subList(0, 1), Duration.ofMinutes(10));

        Leadership rival = stand(voters.start(0, alone));

        assertThat(rival.whenTurnedAway().toCompletableFuture().join()).contains("same members");
        assertThat(rival.metrics().epoch()).isEqualTo(-1);
    }

    @Test
    void aRestoredStoreIsTurnedAwayThoughItsWitnessHasRestartedAndItsReplacementLogsNoError() throws IOException {
        standOnAll();
        voters.leaderOf("e");
        awaitSeats();
        Path state = voters.folder(0).resolve("state");
        byte[] backup = Files.readAllBytes(state);
        voters.at(1).election("later").campaign();
        voters.leaderOf("later");
        long epoch = voters.at(1).metrics().epoch();
        eventually(() -> assertThat(voters.epochsSeenBy(2)).hasSize(2).allMatch(seen -> seen >= epoch));
        IntStream.range(0, 3).forEach(voters::stop);
        Files.write(state, backup);

        stand(voters.start(2));
        assertThat(stand(voters.start(0)).whenTurnedAway().toCompletableFuture().join())
                .contains("old copy", "replacement");
        eventually(() -> assertThat(voters.at(0).metrics().epoch()).isGreaterThanOrEqualTo(epoch));
        assertThat(voters.at(0).metrics().seated()).isFalse();

        List.of(0, 2).forEach(voters::stop);
        try (var log = new ErrorLog()) {
            List.of(1, 2).forEach(index -> stand(voters.start(index)));
            voters.leaderOf("e");
            voters.replace(0);
            awaitSeats();
            assertThat(log.lines()).isEmpty();
        }
    }

    @Test
    void aClusterThatWasFormedOutOfReachStopsWhenItMeetsTheOldOne() {
        standOnAll();
        awaitSeats();
        voters.stop(0);
        voters.at(1).election("later").campaign();
        voters.at(2).election("latest").campaign();
        List.of("e", "later", "latest").forEach(voters::leaderOf);
        TestNodes.isolate(0);
        var alone = voters.settings(data.resolve("alone"), TestNodes.addresses().subList(0, 1), Duration.ZERO);
        Leadership rival = voters.start(0, alone);
        rival.election("e").campaign();
        eventually(() -> assertThat(rival.election("e").isLeader()).isTrue());

        TestNodes.heal();

        assertThat(rival.whenTurnedAway().toCompletableFuture().join()).contains("working cluster", "have stopped");
        assertThat(rival.election("e").isLeader()).isFalse();
        assertThat(voters.leaderOf("e")).isNotZero();
    }

    @Test
    void aVoterThatHasBeenDownStopsNobodyByItsOldEpoch() {
        voters.startAll();
        awaitSeats();
        Leadership early = voters.at(1);
        voters.stop(1);
        long oldEpoch = early.metrics().epoch();
        for (String election : List.of("a", "b", "c")) {
            voters.at(2).election(election).campaign();
            voters.leaderOf(election);
        }
        List.of(0, 2).forEach(voters::stop);
        Leadership rival = voters.start(0, voters.alone(data.resolve("alone"), oldEpoch + 2));
        eventually(() -> assertThat(rival.metrics().supported()).isTrue());

        Leadership stale = stand(voters.start(1));
        eventually(() -> assertThat(stale.metrics().links().get(0).refusal()).isPresent());
        // The next greeting carries a rank, if the first came too soon for one.
        Duration refused = stale.metrics().links().get(0).silence();
        eventually(() -> assertThat(stale.metrics().links().get(0).silence()).isGreaterThan(refused.plusMillis(200)));
        assertThat(stale.whenTurnedAway().toCompletableFuture()).isNotDone();
        stand(voters.start(2));

        assertThat(rival.whenTurnedAway().toCompletableFuture().join()).contains("working cluster");
        assertThat(voters.leaderOf("e")).isNotZero();
    }

    @Test
    void aReplacementIsNotTurnedAwayByAStrayNodeThatListsIt() {
        List<Address> all = TestNodes.addresses();
        voters.start(2, voters.settings(data.resolve("stray"), all.subList(1, 3), Duration.ofMinutes(10)));
        String name = voters.at(2).settings().name();
        var applying = new LeadershipSettings(
                name, all.subList(0, 2), voters.folder(1), true, TestVoters.QUICK, Duration.ZERO, 1);

        try (var log = new ErrorLog()) {
            Leadership replacement = voters.start(1, applying);
            eventually(() ->
                    assertThat(voters.at(2).metrics().links().get(0).refusal()).isPresent());
            voters.stop(1);

            assertThat(log.lines()).isEmpty();
            assertThat(replacement.whenTurnedAway().toCompletableFuture()).isNotDone();
        }
    }

    @Test
    void aVoterThatClosesWithAPekkoLeaseLeavesItsSuccessorToWaitOutThePromise() {
        var slow = new Timing(Duration.ofMillis(25), Duration.ofMillis(400), Duration.ofMillis(600), 0.01);
        IntStream.range(0, 3).forEach(index -> voters.start(index, slow));
        String name = Election.LEASE_PREFIX + "held";
        voters.at(0).election(name).campaign();
        voters.leaderOf(name);
        voters.at(1).election(name).campaign();
        var closed = new AtomicLong();
        var gained = new CompletableFuture<Long>();
        voters.at(1).election(name).listen(event -> {
            if (event instanceof ElectionEvent.Gained) {
                gained.complete(System.nanoTime());
            }
        });
        voters.at(0).election(name).listen(event -> {
            if (event instanceof ElectionEvent.Lost) {
                closed.compareAndSet(0, System.nanoTime());
            }
        });

        voters.stop(0);

        // A lower bound, which no load can break.
        assertThat(Duration.ofNanos(gained.join() - closed.get()))
                .isGreaterThan(slow.margin().dividedBy(2));
    }

    @Test
    void aVoterWithOtherTimingIsRefusedAndAMalformedFrameIsCounted() {
        standOnAll();
        awaitSeats();
        voters.stop(0);
        LeadershipSettings same = voters.at(1).settings();
        var other = new LeadershipSettings(
                same.name(), same.voters(), voters.folder(0), false, Timing.DEFAULT, Duration.ZERO, 1);
        long malformed = voters.at(1).metrics().malformedFrames();

        Leadership odd = stand(voters.start(0, other));
        odd.system()
                .classicSystem()
                .actorSelection(same.voters().get(1) + "/system/hustings")
                .tell(new byte[] {1, 2, 3}, ActorRef.noSender());

        eventually(() -> {
            assertThat(odd.metrics().links()).allMatch(link -> link.refusal().isPresent());
            assertThat(voters.at(1).metrics().malformedFrames()).isGreaterThan(malformed);
            assertThat(voters.leaderOf("e")).isNotZero();
        });
        assertThat(odd.metrics().supported()).isFalse();
    }

    @Test
    void aFolderThatIsInUseAnotherVotersOrCorruptIsRefused() throws IOException {
        Leadership first = voters.start(0);
        var sameFolder = voters.settings(voters.folder(0), TestNodes.addresses(), Duration.ZERO);
        assertRefused(() -> voters.start(1, sameFolder), "in use");
        first.close().toCompletableFuture().join();

        assertRefused(() -> voters.start(1, sameFolder), "belongs to voter");
        var fewer = voters.settings(voters.folder(0), TestNodes.addresses().subList(0, 1), Duration.ZERO);
        assertRefused(() -> voters.start(0, fewer), "belongs to voter");
        Path state = voters.folder(0).resolve("state");
        byte[] bytes = Files.readAllBytes(state);
        bytes[bytes.length / 2] ^= 1;
        Files.write(state, bytes);
        assertRefused(() -> voters.start(0), "is corrupt");
    }

    @Test
    void aHalfWrittenSaveIsIgnoredAndAFailedSaveEndsTheTermButNotTheSystem() throws IOException {
        var alone = voters.settings(voters.folder(0), TestNodes.addresses().subList(0, 1), Duration.ZERO);
        stand(voters.start(0, alone));
        voters.leaderOf("e");
        voters.stop(0);
        Path next = voters.folder(0).resolve("state.next");
        Files.writeString(next, "cut short by a kill");
        Leadership voter = stand(voters.start(0, alone));
        voters.leaderOf("e");

        eventually(() -> assertThat(next.toFile().mkdir()).isTrue());
        voter.election("another").campaign();

        assertThatThrownBy(() -> voter.whenStopped().toCompletableFuture().join())
                .hasMessageContaining("cannot save");
        assertThat(voter.election("e").isLeader()).isFalse();
        assertThat(voter.system().getWhenTerminated().toCompletableFuture()).isNotDone();
    }

    @Test
    void aThousandElectionsGetOneLeaderEach() {
        voters.startAll();
        List<String> names =
                IntStream.range(0, 1000).mapToObj(number -> "shard-" + number).toList();

        IntStream.range(0, 3)
                .forEach(index ->
                        names.forEach(name -> voters.at(index).election(name).campaign()));

        eventually(() -> assertThat(names)
                .allMatch(name -> IntStream.range(0, 3)
                                .filter(index -> voters.at(index).election(name).isLeader())
                                .count()
                        == 1));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "voters = []|voters is empty",
                "data = \"\"|data is empty",
                "voters = [\"127.0.0.1:0\"]|fixed port",
                "voters = nonsense|HOST:PORT",
                "lease = 100ms|two heartbeats",
                "lease = soon|hustings.leadership",
                "drift = 90%|0 to 50%",
                "formation.first-token = 0|first token"
            })
    void wrongSettingsAreRefusedInALine(String setting, String complaint) {
        Config config = ConfigFactory.load(ConfigFactory.parseString(
                "hustings.leadership { voters = \"127.0.0.1:1\", data = d }\nhustings.leadership { " + setting + " }"));

        assertRefused(() -> LeadershipSettings.from(config, "system"), complaint);
    }

    @Test
    void theConfigurationsDefaultsAreTheProtocols() {
        Config config = ConfigFactory.load(
                ConfigFactory.parseString("hustings.leadership { voters = [\"127.0.0.1:1\"], data = d }"));

        assertThat(LeadershipSettings.from(config, "system").timing()).isEqualTo(Timing.DEFAULT);
    }

    /** The names of the saved records are in the file, so a rename would lock every voter out of its folder. */
    @ParameterizedTest
    @ValueSource(strings = {"/voter-store-1.hex", "/voter-store-1-ledger.hex"})
    void aStoreOfVersionOneCanStillBeRead(String resource) throws IOException {
        try (var written = requireNonNull(getClass().getResourceAsStream(resource))) {
            Files.write(
                    data.resolve("state"),
                    HexFormat.of()
                            .parseHex(
                                    new String(written.readAllBytes(), StandardCharsets.UTF_8).replaceAll("\\s", "")));
        }

        try (var store = FileStore.open(data, "voter 127.0.0.1:7355 of 127.0.0.1:7355,127.0.0.1:7356,127.0.0.1:7357")) {
            Stable old = store.load().orElseThrow();
            assertThat(Values.describe(old.saved())).contains("main=Term[holder=0, token=7]", "claimed=[other]");
            List<String> members =
                    TestNodes.addresses().stream().map(Addresses::text).toList();
            try (var moved =
                    FileStore.open(voters.folder(0), "voter " + members.get(0) + " of " + String.join(",", members))) {
                moved.save(old);
            }
        }

        Leadership voter = voters.start(0);
        eventually(() -> assertThat(voter.metrics().epoch()).isEqualTo(7));
        assertThat(voter.metrics().seated()).isTrue();
    }

    private void awaitSeats() {
        eventually(() -> assertThat(IntStream.range(0, 3))
                .allMatch(index -> voters.at(index).metrics().seated()));
    }

    private void standOnAll() {
        IntStream.range(0, 3).forEach(index -> stand(voters.start(index)));
    }

    private Leadership stand(Leadership voter) {
        var held = new AtomicLong();
        voter.election("e").listen(event -> {
            if (event instanceof ElectionEvent.Gained gained) {
                gained(gained.term());
                if (held.getAndSet(gained.token()) != 0) {
                    faults.add("gained twice");
                }
            } else if (event instanceof ElectionEvent.Lost lost && held.getAndSet(0) != lost.token()) {
                faults.add("lost what it did not hold");
            }
        });
        voter.election("e").campaign();
        return voter;
    }

    private synchronized void gained(Term term) {
        boolean rival = terms.stream().anyMatch(Term::isValid);
        if (term.isValid()) {
            tokens.add(term.token());
            if (rival) {
                faults.add(term + " overlaps one of " + terms);
            }
        }
        terms.add(term);
    }

    private static void assertRefused(Runnable start, String complaint) {
        assertThatThrownBy(start::run).isInstanceOf(BadInputException.class).hasMessageContaining(complaint);
    }
}
