package dev.hustings.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import dev.hustings.algorithm.Registry;
import dev.hustings.files.ScenarioReader;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Violation;
import dev.hustings.views.AtomicCommit;
import dev.hustings.views.AtomicCommit.Decision;
import dev.hustings.views.CommitResult;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Why atomic commitment needs strong-partial views, as {@code scenarios/commit-over-quasi.conf} tells it. */
class CommitOverQuasiTest {
    private static final Path FILE = Path.of("scenarios", "commit-over-quasi.conf");

    @Test
    void overQuasiStrongViewsTwoCommitAndOneAborts() {
        Outcome<?> outcome = runOver("quasi");

        assertThat(outcome.diagnosis().violation().map(Violation::property)).contains(AtomicCommit.AGREEMENT);
        assertThat(decisions(outcome)).containsExactly(Decision.COMMIT, Decision.ABORT, Decision.COMMIT);
    }

    @Test
    void overStrongViewsTheSameFaultAbortsAll() {
        Outcome<?> outcome = runOver("strong");

        assertThat(outcome.isCompleted()).isTrue();
        assertThat(decisions(outcome)).containsExactly(Decision.ABORT, Decision.ABORT, Decision.ABORT);
    }

    private static Outcome<?> runOver(String views) {
        return new ScenarioReader(Registry.installed())
                .read(List.of(ScenarioReader.load(FILE), ConfigFactory.parseString("set.over = " + views)))
                .run();
    }

    private static Collection<Object> decisions(Outcome<?> outcome) {
        return ((CommitResult) outcome.result()).decisions().byPosition().values();
    }
}
