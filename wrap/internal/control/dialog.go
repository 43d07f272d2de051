package control

import "context"

// View is an agent's screen at one moment.
type View struct {
	// Lines hold no control characters but SGR sequences, unless they come from another machine. Each line starts in the default colours.
	Lines []string `json:"lines" layout:"kept"`
	Width int      `json:"width"`
	// Dialog is nil unless the agent waits in one.
	Dialog *Dialog `json:"dialog,omitempty"`
}

// Dialog is an approval or a question on an agent's screen.
type Dialog struct {
	// Episode names this very dialog. Any other has another, and an answer must give it.
	Episode string `json:"episode"`
	// Top is the index of its first line in the view. It runs from there to the last line.
	Top int `json:"top"`
	// Answers are those that it takes, of "yes", "no" and the numbers of its options.
	Answers []string `json:"answers,omitempty"`
	// Obstacle says why it takes no answer from aw, or no approval.
	Obstacle string `json:"obstacle,omitempty"`
}

// Answer is what the user says to a dialog.
type Answer struct {
	// Word is "yes", "no" or the number of an option.
	Word    string `json:"word"`
	Episode string `json:"episode"`
}

type answerRequest struct {
	requestHeader
	Answer
}

type viewReply struct {
	replyHeader
	View View `json:"view"`
}

// WatchView hands enough the agent's screen, and again whenever it has changed, until it returns true.
func (c Client) WatchView(ctx context.Context, enough func(View) bool) error {
	call, err := c.send(ctx, headerOf(opView))
	if err != nil {
		return err
	}
	defer call.close()
	for {
		if reply, err := receive[viewReply](ctx, call); err != nil || enough(reply.View) {
			return err
		}
	}
}

// Answer has the wrapper answer a dialog, and returns once that dialog has closed.
func (c Client) Answer(ctx context.Context, answer Answer) error {
	_, err := ask[replyHeader](ctx, c, answerRequest{headerOf(opAnswer), answer})
	return err
}

// Interrupt has the wrapper stop the agent's turn, and returns once it has stopped.
func (c Client) Interrupt(ctx context.Context) error {
	_, err := ask[replyHeader](ctx, c, headerOf(opInterrupt))
	return err
}
