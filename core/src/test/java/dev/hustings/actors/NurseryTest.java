package dev.hustings.actors;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NurseryTest {
    @ParameterizedTest
    @CsvSource({"0, 1", "127, 1", "640, 10", "64000, 1000"})
    void aWaveIsOneFamilyOrAsManyProcessorsAsStayBusy(long busyForEachCore, int families) {
        List<Processor> unspawned = Collections.nCopies(1_000_000, new Processor(null, 0));
        long busy = busyForEachCore * Runtime.getRuntime().availableProcessors();

        var nursery = new Nursery(unspawned, new Work(unspawned.size() + busy, () -> {}));

        assertThat(nursery.familiesInNextWave()).isEqualTo(families);
    }
}
