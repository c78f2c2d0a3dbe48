
// Shows the whole text of a mention, with marks on words.

const MAX_PARAGRAPH_WORDS = 120;

function createElement(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children); // A string becomes a text node, never markup.
  return element;
}

class TextView {
  renderedTexts = new Map();
  marks = new Map();

  // `onClick` receives the index of a word.
  constructor(container, onClick) {
    this.container = container;
    container.addEventListener("click", ({ target }) => {
      const index = this.spans.indexOf(target);
      if (index >= 0 && getSelection().isCollapsed) onClick(index);
    });
  }

  showText(text) {
    const rendered = this.renderedTexts.get(text) ?? this.renderText(text);
    this.renderedTexts.set(text, rendered);
    this.spans = rendered.spans;
    if (!rendered.article.isConnected) this.container.replaceChildren(rendered.article);
  }

  renderText({ words, sentences, mentions }) {
    const article = createElement("article");
    const spans = words.map((word) => createElement("span", word));
    let paragraph, paragraphStart, lastSpeaker;
    for (const [start, end, speaker] of sentences) {
      if (speaker !== lastSpeaker || start - paragraphStart > MAX_PARAGRAPH_WORDS) {
        paragraph = article.appendChild(createElement("p"));
        if (speaker) paragraph.append(createElement("b", `${speaker}: `));
        [paragraphStart, lastSpeaker] = [start, speaker];
      }
      for (const span of spans.slice(start, end)) paragraph.append(span);
    }
    for (const { start, end } of mentions) {
      for (const span of spans.slice(start, end)) span.className = "candidate";
    }
    return { article, spans };
  }

  // Moves the class `name` to the words of `ranges`.
  markRanges(name, ranges) {
    for (const span of this.marks.get(name) ?? []) span.classList.remove(name);
    const spans = ranges.flatMap(({ start, end }) => this.spans.slice(start, end));
    for (const span of spans) span.classList.add(name);
    this.marks.set(name, spans);
  }

  scrollToWord(index, block) {
    this.spans[index].scrollIntoView({ block });
  }
}
