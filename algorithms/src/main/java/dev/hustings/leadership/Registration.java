package dev.hustings.leadership;

import dev.hustings.layers.Seats;
import dev.hustings.leadership.Message.Beat;
import dev.hustings.leadership.Message.Hello;
import dev.hustings.leadership.Message.Inquiry;
import dev.hustings.leadership.Message.Proclamation;
import dev.hustings.leadership.Message.Recollection;
import dev.hustings.leadership.Message.Tenant;
import dev.hustings.protocol.Effects;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongSupplier;

/**
 * The store's part in one {@link Step}: how it comes by a charter and a seat, and whether it may use that seat. A store
 * that was seen further on than it is has been rolled back, and is emptied.
 */
final class Registration {
    /** @param probation present from a restart until the others have vouched for the store */
    record State(Archive archive, Formation formation, Optional<Probation> probation) {}

    private final Effects<Message, Notice> effects;
    private final Seats seats;
    private final Leasing leasing;
    private Archive archive;
    private Formation formation;
    private Optional<Probation> probation;
    private boolean hasNews;

    Registration(State before, Leasing leasing, Effects<Message, Notice> effects) {
        this.effects = effects;
        this.seats = Seats.of(effects.self());
        this.leasing = leasing;
        this.archive = before.archive();
        this.formation = before.formation();
        this.probation = before.probation();
    }

    State state() {
        return new State(archive, formation, probation);
    }

    Archive archive() {
        return archive;
    }

    Formation formation() {
        return formation;
    }

    /** Whether its charter, or its right to vote, has changed in this step. */
    boolean hasNews() {
        return hasNews;
    }

    boolean mayVote() {
        return probation.isEmpty() && isSeated();
    }

    void announce() {
        effects.output(new Notice.Chartered(archive.charter(), isSeated()));
    }

    void request(Request request) {
        if (request instanceof Request.Form form) {
            formation = formation.allowed(OptionalLong.of(form.firstToken()));
        } else if (request instanceof Request.Abstain) {
            formation = formation.allowed(OptionalLong.empty());
        } else {
            formation = formation.applying();
        }
    }

    void tick() {
        archive = archive.savingWhatItSaw(effects);
    }

    /** Only the promises of these settings can still be running. */
    void outlived(Duration promise) {
        if (!archive.memory().promise().equals(promise)) {
            archive = archive.saving(archive.memory().promising(promise), effects);
        }
    }

    void proclaimed(Charter news) {
        if (probation.isEmpty() && archive.lags(news)) {
            if (leasing.leadsAgainst(news)) {
                leasing.loseSeat();
            }
            adopt(news);
        }
    }

    void greeted(int from, Hello hello) {
        if (!archive.hasCharter()) {
            formation = formation.hearing(from, hello);
        } else if (hello.epoch() < archive.charter().epoch()) {
            effects.send(seats.port(from), new Proclamation(archive.charter()));
        } else if (hello.epoch() == archive.charter().epoch()
                && !archive.charter().seats(from, hello.store())) {
            formation = formation.hearing(from, hello);
            if (!hello.applies()) {
                effects.output(new Notice.Stranger(from, hello.store(), false));
            }
        }
    }

    /** Notes how far the beat's store has come, and returns whether the beat deserves an answer. */
    boolean admits(int from, Beat beat) {
        Tenant tenant = beat.standing().tenant();
        Edition theirs = beat.progress().edition();
        if (beat.origin() != archive.charter().origin()) {
            effects.output(new Notice.Stranger(from, tenant.store(), true));
            return false;
        }
        if (beat.progress().isBefore(archive.lastSeen(tenant.store()))) {
            // The beat may only have been overtaken, which its sender can tell.
            recall(from, new Inquiry(tenant.store(), tenant.incarnation(), archive.edition()));
            return false;
        }
        if (beat.routine()) {
            saw(from, tenant.store(), beat.progress());
            if (theirs.isBefore(archive.edition())) {
                effects.send(seats.port(from), new Proclamation(archive.charter()));
            }
        }
        return theirs.epoch() != archive.edition().epoch() || theirs.equals(archive.edition());
    }

    void saw(int position, long store, Progress progress) {
        if (archive.charter().seats(position, store)) {
            archive = archive.seeing(store, progress);
        }
    }

    void recall(int from, Inquiry inquiry) {
        Optional<Charter> later =
                archive.memory().charter().filter(own -> inquiry.edition().isBefore(archive.edition()));
        effects.send(
                seats.port(from),
                new Recollection(inquiry.store(), inquiry.incarnation(), archive.lastSeen(inquiry.store()), later));
    }

    void reminded(int from, Recollection word, LongSupplier newIdentity) {
        if (word.store() != archive.store()) {
            return;
        }
        if (archive.progress().isBefore(word.seen())) {
            effects.output(new Notice.RolledBack(from));
            leasing.loseSeat();
            Memory empty = Memory.empty(newIdentity.getAsLong());
            archive = archive.saving(empty.promising(archive.memory().promise()), effects);
            probation = Optional.empty();
            hasNews = true;
        } else if (word.incarnation() == effects.self().incarnation()) {
            probation = probation.map(open -> open.vouchedBy(from, word.later().filter(archive::lags)));
        }
    }

    /** Ends the probation, and takes the next step of a formation, if either is due. */
    void advance() {
        probation.filter(open -> open.isPassed(seats, leasing.isQuarantined())).ifPresent(passed -> {
            probation = Optional.empty();
            hasNews = true;
            passed.latest().ifPresent(latest -> {
                leasing.forgo(latest);
                adopt(latest);
            });
        });
        if (probation.isEmpty() && !archive.hasCharter()) {
            form();
        }
    }

    /** Takes over the store as a {@link Sitting} has left it. */
    void update(Archive saved) {
        Archive earlier = archive;
        archive = saved;
        if (!saved.edition().equals(earlier.edition())) {
            if (!seatIn(saved).equals(seatIn(earlier))) {
                leasing.loseSeat();
            }
            formation = formation.underNewCharter(isSeated());
            hasNews = true;
            announce();
        }
    }

    /** What it says in place of a beat, while it may not vote. */
    Message greeting() {
        return probation.isPresent()
                ? new Inquiry(archive.store(), effects.self().incarnation(), archive.edition())
                : new Hello(
                        archive.store(),
                        archive.edition().epoch(),
                        archive.memory().endorsed(),
                        formation.applies());
    }

    private void form() {
        if (archive.memory().endorsed().isEmpty()) {
            formation.draft(archive.store(), seats).ifPresent(draft -> {
                archive = archive.saving(archive.memory().endorsing(draft), effects);
                effects.sendToAll(greeting());
            });
        }
        archive.memory()
                .endorsed()
                .filter(draft -> formation.allEndorse(draft, seats))
                .ifPresent(this::adopt);
    }

    private void adopt(Charter next) {
        update(archive.saving(archive.memory().adopting(next), effects));
    }

    private Optional<Charter.Seat> seatIn(Archive some) {
        return some.memory().charter().map(charter -> charter.seats().get(seats.me()));
    }

    private boolean isSeated() {
        return archive.memory().isSeatedAt(seats.me());
    }
}
