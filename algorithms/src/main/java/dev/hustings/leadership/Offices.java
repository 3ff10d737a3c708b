package dev.hustings.leadership;

import dev.hustings.layers.IntSet;
import dev.hustings.protocol.Effects;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.pcollections.PSortedMap;
import org.pcollections.PSortedSet;
import org.pcollections.TreePMap;
import org.pcollections.TreePSet;

/**
 * What a voter wants to lead, and what it leads.
 *
 * @param held the token of each term that it has gained and not lost
 * @param spent it has had its one chance to gain each term with a token up to this
 */
record Offices(PSortedSet<String> wanted, PSortedMap<String, Long> held, long spent) {
    /** A charter is saved before any of its terms is gained, so an earlier life can have gained none beyond it. */
    static Offices after(Optional<Charter> saved) {
        return new Offices(
                TreePSet.empty(), TreePMap.empty(), saved.map(Charter::epoch).orElse(0L));
    }

    Offices forgoing(Charter charter) {
        return new Offices(wanted, held, Math.max(spent, charter.epoch()));
    }

    /** Whether the charter gives it every term that it holds. */
    boolean agreeWith(Charter charter, int me) {
        return held.entrySet().stream()
                .allMatch(term -> new Charter.Term(me, term.getValue())
                        .equals(charter.terms().get(term.getKey())));
    }

    Offices wanting(String election) {
        return new Offices(wanted.plus(election), held, spent);
    }

    Offices resigning(String election, Effects<?, Notice> effects) {
        Long token = held.get(election);
        if (token != null) {
            effects.output(new Notice.Lost(election, token));
        }
        return new Offices(wanted.minus(election), held.minus(election), spent);
    }

    Offices losingAll(Effects<?, Notice> effects) {
        held.forEach((election, token) -> effects.output(new Notice.Lost(election, token)));
        return new Offices(wanted, TreePMap.empty(), spent);
    }

    /** Takes up its terms whose predecessors are gone. Its lease must be valid until {@code until}. */
    Offices gaining(Charter charter, int me, long cleared, Duration until, Effects<?, Notice> effects) {
        long reached = Math.min(cleared, charter.epoch());
        if (reached <= spent) {
            return this;
        }
        PSortedMap<String, Long> more = held;
        for (var entry : charter.terms().entrySet()) {
            long token = entry.getValue().token();
            if (entry.getValue().holder() == me
                    && token > spent
                    && token <= reached
                    && wanted.contains(entry.getKey())) {
                more = more.plus(entry.getKey(), token);
                effects.output(new Notice.Gained(entry.getKey(), token, effects.now(), until));
            }
        }
        return new Offices(wanted, more, reached);
    }

    /** Deposes the deserted leaders, gives back the terms that it will never lead in again, and claims what is free. */
    Amendment amendment(Charter charter, int me, IntSet deserted, PSortedMap<Integer, Long> admitted) {
        IntSet deposed = IntSet.EMPTY;
        Set<String> released = new LinkedHashSet<>();
        for (var entry : charter.terms().entrySet()) {
            Charter.Term term = entry.getValue();
            if (deserted.contains(term.holder())) {
                deposed = deposed.with(term.holder());
            } else if (term.holder() == me && term.token() <= spent && !held.containsKey(entry.getKey())) {
                released.add(entry.getKey());
            }
        }
        List<String> claimed = wanted.stream()
                .filter(election -> {
                    Charter.Term term = charter.terms().get(election);
                    return term == null || deserted.contains(term.holder()) || released.contains(election);
                })
                .toList();
        return new Amendment(me, deposed, admitted, List.copyOf(released), claimed);
    }
}
