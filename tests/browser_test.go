//go:build browser

package tests

import (
	"context"
	"html"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// userScript acts on the page, and after each act writes what is highlighted in each open column.
const userScript = `<script>
const columns = [...document.querySelectorAll("section")];
const report = [];
function look(act) {
  const marked = element => getComputedStyle(element).backgroundColor !== "rgba(0, 0, 0, 0)";
  const shown = columns.filter(column => column.querySelector(".text").offsetWidth > 0);
  report.push(act + ": " + shown.map(column =>
    [...column.querySelectorAll("[data-line], [data-name]")].filter(marked).map(e => e.textContent.replace(/\s+/g, " ")).join("; ")).join(" | "));
}
// Clicks whatever is drawn at an element's right end, as a mouse would.
function click(column, selector, text) {
  const element = [...columns[column].querySelectorAll(selector)].find(e => e.textContent.includes(text));
  const box = element.getBoundingClientRect();
  document.elementFromPoint(box.right - 2, box.top + box.height / 2).click();
  look("click " + text);
}
click(0, "[data-line]", "float4 b");
click(2, "[data-line]", "mad");
click(1, "[data-name]", "%3");
click(2, "[data-name]", "%3");
click(3, "[data-name]", "@uv");
click(1, "button", "input");
document.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
look("escape");
report.push("title: " + document.title);
document.body.appendChild(document.createElement("output")).textContent = report.join("\n");
</script>`

// TestPageInBrowser needs Chromium: go test -tags browser ./tests -run Browser
func TestPageInBrowser(t *testing.T) {
	w := newWorkspace(t, files{
		"shader.ir":   readFile(t, "debugging/Inputs/shader.ir"),
		"shader.hlsl": readFile(t, "debugging/Inputs/shader.hlsl"),
	})
	w.must(w.command("hlsl-opt --passes=fold,cse --html=page.html shader.ir"))
	w.write("page.html", w.read("page.html")+userScript)

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	page, err := exec.CommandContext(ctx, "chromium", "--headless", "--no-sandbox", "--disable-gpu", "--window-size=2000,800",
		"--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--user-data-dir="+w.path("profile"), "--dump-dom", w.path("page.html")).Output()
	if err != nil {
		t.Fatal(err)
	}
	_, report, _ := strings.Cut(string(page), "<output>")
	report, _, _ = strings.Cut(report, "</output>")
	want := []string{
		"click float4 b: 5 float4 b = tint * uv; | 5 %3 = mul f32x4 %0, %1 | 5 %3 = mul f32x4 %0, %1 | ",
		"click mad: 7 return mad(a, k, b); | 7 %5 = mad f32x4 %2, %4.xxxx, %3; 7 store @color, %5 | " +
			"7 %5 = mad f32x4 %2, 3.0, %3; 7 store @color, %5 | 7 %5 = mad f32x4 %2, 3.0, %2; 7 store @color, %5",
		"click %3:  | %3; %3 | %3; %3 | ",
		"click %3:  |  |  | ",
		"click @uv:  | @uv; @uv | @uv; @uv | @uv; @uv",
		"click input:  | @uv; @uv | @uv; @uv",
		"escape:  |  | ",
		"title: hlslpipe passes",
	}
	if diff := cmp.Diff(want, strings.Split(html.UnescapeString(report), "\n")); diff != "" {
		t.Error(diff)
	}
}
