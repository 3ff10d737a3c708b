package dev.hustings.cluster.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostClockTest {
    private static final long MILLI = 1_000_000;

    private long monotonic = 77 * MILLI;
    private long wall = 1_000_000 * MILLI;
    private long uptime = 5_003 * MILLI;
    private final HostClock clock =
            new HostClock(() -> monotonic, () -> wall, () -> OptionalLong.of(uptime - uptime % (10 * MILLI)));

    @Test
    void countsASuspensionButNeverMoreThanItLasted() {
        pass(500, 500, 500);
        assertThat(clock.nanos()).isEqualTo(500 * MILLI);

        pass(0, 60_004, 60_004);
        assertThat(clock.nanos()).isBetween(60_484 * MILLI, 60_504 * MILLI);
    }

    @ParameterizedTest
    @ValueSource(longs = {3_600_000, -3_600_000})
    void ignoresAWallClockThatIsSet(long leap) {
        pass(505, 505 + leap, 505);

        assertThat(clock.nanos()).isEqualTo(505 * MILLI);
    }

    @Test
    void isTheMonotonicClockWhereThereIsNoUptime() {
        var plain = new HostClock(() -> monotonic, () -> wall, OptionalLong::empty);
        pass(500, 60_000, 0);

        assertThat(plain.nanos()).isEqualTo(500 * MILLI);
    }

    private void pass(long monotonicMillis, long wallMillis, long uptimeMillis) {
        monotonic += monotonicMillis * MILLI;
        wall += wallMillis * MILLI;
        uptime += uptimeMillis * MILLI;
    }
}
