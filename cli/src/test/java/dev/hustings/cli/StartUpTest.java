package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartUpTest {
    @Test
    void everyLineOfTheRehearsalRunsToItsEnd(@TempDir Path folder) {
        assertThat(Rehearsal.LINES)
                .allSatisfy(line ->
                        assertThat(Rehearsal.perform(line, folder)).as(line).isZero());
    }

    @Test
    void aLocalRunReadsNoneOfTheClustersDefaultsAndLeavesThemToOthers() {
        Config local = LocalDefaults.during(ConfigFactory::defaultReference);

        assertThat(local.hasPath("hustings.dispatcher")).isTrue();
        assertThat(local.hasPath("pekko.remote.artery")).isFalse();
        assertThat(ConfigFactory.defaultReference().hasPath("pekko.remote.artery"))
                .isTrue();
    }
}
