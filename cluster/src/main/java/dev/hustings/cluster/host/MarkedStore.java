package dev.hustings.cluster.host;

import static java.util.Objects.requireNonNull;

import dev.hustings.cluster.links.Life;
import dev.hustings.engine.Stable;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a random mark and a count of changes beside each save, by which other members tell this store from an empty one
 * and from an old copy.
 */
final class MarkedStore implements Store {
    /** {@code saved} is a {@link Counted}, or a bare value that counts as unchanged. */
    record Marked(long mark, Optional<Object> saved) {}

    record Counted(long changes, Object value) {}

    private final Store store;
    private final Consumer<Life> declare;
    private Life life = new Life(ThreadLocalRandom.current().nextLong(), 1, 0);
    private @Nullable Object last;

    /** {@code declare} hears of the life that begins with {@link #load}, and of each change once it is durable. */
    MarkedStore(Store store, Consumer<Life> declare) {
        this.store = store;
        this.declare = declare;
    }

    @Override
    public Optional<Stable> load() {
        Optional<Stable> loaded = store.load().map(this::unmark);
        declare.accept(life);
        return loaded;
    }

    @Override
    public void save(Stable stable) {
        long changes = life.changes() + (Objects.equals(stable.saved(), last) ? 0 : 1);
        last = stable.saved();
        Optional<Object> counted = Optional.ofNullable(last).map(value -> new Counted(changes, value));
        store.save(new Stable(stable.incarnation(), new Marked(life.store(), counted)));
        life = new Life(life.store(), life.count(), changes);
        declare.accept(life);
    }

    private Stable unmark(Stable stable) {
        var marked = (Marked) requireNonNull(stable.saved());
        Object saved = marked.saved().orElse(null);
        last = saved instanceof Counted counted ? counted.value() : saved;
        life = new Life(
                marked.mark(), stable.incarnation() + 2, saved instanceof Counted counted ? counted.changes() : 0);
        return new Stable(stable.incarnation(), last);
    }
}
