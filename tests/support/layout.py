"""Finding text that a person would see as cut off or covered."""

CUT_OFF = """() => [...document.querySelectorAll('main *, dialog[open], dialog[open] *, header *')]
    .filter((each) => {
        const box = each.getBoundingClientRect(), style = getComputedStyle(each)
        if (!box.width || each.closest('.unseen, #status, .seat, .die, svg, bdi')) return false
        if (box.left < -1 || box.right > innerWidth + 1) return true
        const wide = each.scrollWidth > each.clientWidth + 1
        const tall = each.scrollHeight > each.clientHeight + 1
        if (each.matches('[data-fits], .tv .side, .tv #players')) return wide || tall
        const holdsText = each.matches('button, label, li, p, h2, dialog')
        return wide && holdsText && style.textOverflow != 'ellipsis'
    })
    .map((each) => each.id || each.outerHTML.slice(0, 80))"""

COVERED = """(selector) => {
    const range = document.createRange()
    range.selectNodeContents(document.querySelector(selector))
    const words = range.getBoundingClientRect()
    return [...document.querySelectorAll('.seats .seat > *')].filter((each) => {
        const box = each.getBoundingClientRect()
        return box.width && box.left < words.right && box.right > words.left &&
            box.top < words.bottom && box.bottom > words.top
    }).map((each) => each.textContent)
}"""


def cut_off(page):
    """List the elements whose text is clipped, overflows, or runs off the side of the screen."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    return page.evaluate(CUT_OFF)


def covering(page, selector):
    """List the text of any parts of seats that overlap the text of the selected element."""
    return page.evaluate(COVERED, selector)
