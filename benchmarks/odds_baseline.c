/* Classic three-chip LCR, one game at a time, as fast as we can make scalar C go.
 * odds_baseline PLAYERS GAMES prints how many games each seat won. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define SEATS 100
#define THROWS (6 * 6 * 6)

typedef struct { uint8_t left, right, gone, unused; } Passed;

/* What each throw of three dice passes, when only the first so many count. */
static Passed passed[4][THROWS];

static void list_throws(void) {
    for (int t = 0; t < THROWS; t++) {
        const char faces[] = {"LCR..."[t / 36], "LCR..."[t / 6 % 6], "LCR..."[t % 6]};
        for (int n = 0; n < 3; n++) {
            Passed so_far = passed[n][t];
            so_far.left += faces[n] == 'L';
            so_far.right += faces[n] == 'R';
            so_far.gone += faces[n] != '.';
            passed[n + 1][t] = so_far;
        }
    }
}

/* The top of a 128-bit Lehmer generator, scaled to a throw. */
static inline unsigned next_throw(unsigned __int128 *luck) {
    *luck *= UINT64_C(0xda942042e4dd58b5);
    return (uint64_t)(*luck >> 96) * THROWS >> 32;
}

static int winner(int players, unsigned __int128 *luck) {
    unsigned stack[SEATS];
    for (int seat = 0; seat < players; seat++) stack[seat] = 3;
    int holders = players, before = players - 1, seat = 0;
    do {
        int after = seat == players - 1 ? 0 : seat + 1;
        unsigned mine = stack[seat], left = stack[after], right = stack[before];
        Passed roll = passed[mine < 3 ? mine : 3][next_throw(luck)];
        holders -= (mine != 0) + (left != 0) + (right != 0);
        stack[seat] = mine -= roll.gone;
        stack[after] = left += roll.left;
        stack[before] = right += roll.right;
        holders += (mine != 0) + (left != 0) + (right != 0);
        before = seat;
        seat = after;
    } while (holders != 1);
    for (seat = 0; !stack[seat]; seat++) {}
    return seat;
}

int main(int count, char **words) {
    int players = count == 3 ? atoi(words[1]) : 0;
    if (players < 3 || players > SEATS) {
        fprintf(stderr, "Give the players (3 to %d) and the number of games.\n", SEATS);
        return 2;
    }
    list_throws();
    unsigned __int128 luck = UINT64_C(0x2545f4914f6cdd1d);
    int64_t won[SEATS] = {0};
    for (int64_t games = atoll(words[2]); games > 0; games--) won[winner(players, &luck)]++;
    for (int seat = 0; seat < players; seat++) printf("%" PRId64 "\n", won[seat]);
    return 0;
}
