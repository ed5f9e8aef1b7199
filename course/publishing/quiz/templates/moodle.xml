<?xml version="1.0" encoding="UTF-8"?>
{# Read by Moodle's question/format/xml/format.php. A number gets the first answer that it fits. #}
{% macro html(tag, text) %}<{{ tag }} format="html"><text>{{ text }}</text></{{ tag }}>{% endmacro %}
<quiz>
{% for pool in pools %}
  <question type="category">
    {# A slash that is not doubled begins a subcategory. #}
    <category><text>$course$/top/{{ title | replace("/", "//") }}/{{ pool[0].id[:2] }} {{ pool[0].title | replace("/", "//") }} ({{ pool[0].id.split(".")[1] }})</text></category>
  </question>
  {% for question in pool %}
  <question type="{{ 'multichoice' if question.options else 'numerical' }}">
    <name><text>{{ question.title }} {{ "%02d" % loop.index }}</text></name>
    <questiontext format="html">
      <text>{{ question.on_screen("@@PLUGINFILE@@") }}</text>
      {% for name, png in question.pictures.items() %}
      <file name="{{ name }}" path="/" encoding="base64">{{ png | base64 }}</file>
      {% endfor %}
    </questiontext>
    {{ html("generalfeedback", question.solution) }}
    <defaultgrade>1</defaultgrade>
    <penalty>0.3333333</penalty>
    {% if question.options %}
    <single>true</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>abc</answernumbering>
    {% for answer in question.options %}
    <answer fraction="{{ 100 if answer in question.right else 0 }}" format="html">
      <text>{{ answer.option }}</text>
      {{ html("feedback", answer.reply) }}
    </answer>
    {% endfor %}
    {% else %}
    {% for answer in question.right + question.wrong + as_percentage(question) %}
    <answer fraction="{{ 100 if answer in question.right else 0 }}">
      <text>{{ answer.value }}</text>
      <tolerance>{{ answer.tolerance }}</tolerance>
      {{ html("feedback", answer.reply) }}
    </answer>
    {% endfor %}
    {% endif %}
    {% for hint in question.hints %}
    {{ html("hint", hint) }}
    {% endfor %}
  </question>
  {% endfor %}
{% endfor %}
</quiz>
